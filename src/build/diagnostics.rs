//! Reads build logs: the first real error, in the student's own file names.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::Recipe;
use super::step::Rejection;
use crate::fault::Fault;
use crate::results::{BuildError, Location};
use crate::text;

const LOG_LIMIT: usize = 8 << 10;
const MESSAGE_LIMIT: usize = 400;

fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// GCC, Clang, `javac` and our Python check.
static COMPILER_ERROR: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(\S.*?):(\d+):(?:\d+:)? (?:fatal )?[eE]rror: (.*)$"));
/// Any line that points at a place, such as "required from here".
static PLACE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:In file included from | +from | *--> )?(\S.*?):(\d+)(?:[:,]|$)"));
/// GNU ld, gold, LLD and Apple's linker.
static UNDEFINED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"undefined reference to [`'](.*)'|undefined symbol: (.*)|^ +"_?(.*)", referenced from"#)
});
static DUPLICATE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"multiple definition of [`'](.*?)'(?:;|$)|duplicate symbol:? '?_?([^']*)"));

/// What `javac`, then `rustc`, says of text that it cannot parse.
static SYNTAX_ERROR: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"^(?:[^:]* expected$|illegal (?:start|character)|not a statement|reached end of file|unclosed ",
        r"|expected (?:one of|`.`|expression|identifier|item)|unterminated |.*(?:unclosed|closing) delimiter)",
    ))
});

/// A log that is fit to show.
pub fn log(recipe: &Recipe, log: &str) -> String {
    text::excerpt(log.lines().map(|line| with_own_names(recipe, line) + "\n").collect::<String>(), LOG_LIMIT)
}

/// Puts the student's name for a file wherever a tool names the file or its object.
fn with_own_names(recipe: &Recipe, line: &str) -> String {
    let mut shown = String::new();
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let at_start = shown.is_empty() || shown.ends_with([' ', '(']);
        let named = recipe.sources.iter().filter(|_| at_start).find_map(|source| {
            let after = rest.trim_start_matches("./").strip_prefix(&source.file.path)?;
            let after = after.strip_prefix(".o").unwrap_or(after);
            after.starts_with(':').then_some((source.shown_path(), after))
        });
        let (part, after) = named.unwrap_or(rest.split_at(first.len_utf8()));
        shown.push_str(part);
        rest = after;
    }
    shown
}

pub fn first_error(recipe: &Recipe, rejection: &Rejection) -> BuildError {
    let lines: Vec<&str> = rejection.log.lines().collect();
    let (message, location) = match &rejection.reason {
        Some(reason) => (reason.clone(), None),
        None => (0..lines.len())
            .find_map(|index| {
                compiler_error(recipe, &lines, index).or_else(|| linker_error(recipe, &lines, index))
            })
            .or_else(|| (0..lines.len()).find_map(|index| rust_error(recipe, &lines, index)))
            .unwrap_or_else(|| {
                let telling = |line: &&&str| {
                    ["error", "not found", "no such file", "***"]
                        .iter()
                        .any(|sign| line.to_lowercase().contains(sign))
                };
                let line = lines.iter().find(telling).or(lines.last());
                (
                    line.map_or("the build failed without a message".into(), |line| {
                        with_own_names(recipe, line)
                    }),
                    None,
                )
            }),
    };
    BuildError { message: text::snippet(message, MESSAGE_LIMIT), location }
}

/// A failure in the instructor's own code, which must not cost the student anything.
pub fn provided_code_fault(recipe: &Recipe, rejection: &Rejection) -> Fault {
    let BuildError { message, location } = first_error(recipe, rejection);
    let place = location.map_or(String::new(), |location| format!("{location}: "));
    Fault(format!("the provided code does not compile: {place}{message}"))
}

/// Whether `javac` or `rustc` could not even parse a provided file.
pub fn is_provided_syntax_error(recipe: &Recipe, rejection: &Rejection) -> bool {
    let BuildError { message, location } = first_error(recipe, rejection);
    let is_provided = |file: &str| {
        recipe.sources.iter().any(|source| source.student_path().is_none() && source.shown_path() == file)
    };
    location.is_some_and(|place| is_provided(&place.file)) && SYNTAX_ERROR.is_match(&message)
}

type Found = Option<(String, Option<Location>)>;

fn compiler_error(recipe: &Recipe, lines: &[&str], index: usize) -> Found {
    let error = COMPILER_ERROR.captures(lines[index])?;
    let mut message = error[3].to_owned();
    if let Some(header) = message.strip_suffix(": No such file or directory") {
        message = missing_header(header);
    } else if let Some(symbol) =
        lines[index..].iter().take(4).find_map(|line| line.trim().strip_prefix("symbol:"))
    {
        message = format!("{message}: {}", symbol.trim());
    }
    // An error inside a library's template is the fault of the student's line that led to it.
    let is_students = |line: &&&str| place(recipe, line).is_some_and(|(_, student)| student);
    let own = place(recipe, lines[index]);
    let led_here = || {
        let context = lines[..index].iter().rev().take_while(|line| !line.contains(" warning: "));
        place(recipe, context.chain(&lines[index..]).find(is_students)?)
    };
    Some((message, own.or_else(led_here).map(|(location, _)| location)))
}

fn missing_header(header: &str) -> String {
    let advice = match header.to_lowercase().as_str() {
        "stdafx.h" | "pch.h" | "targetver.h" => {
            "it belongs to a Visual Studio project, so remove this #include"
        }
        "windows.h" | "conio.h" | "tchar.h" | "sdkddkver.h" => {
            "it exists only on Windows, so use the standard library instead"
        }
        _ => "hand it in, or correct the name",
    };
    format!("the included file {header} was not found; {advice}")
}

fn rust_error(recipe: &Recipe, lines: &[&str], index: usize) -> Found {
    let (_, message) = lines[index].strip_prefix("error")?.split_once(": ")?;
    let location = lines.get(index + 1).and_then(|line| place(recipe, line));
    Some((message.into(), location.map(|(location, _)| location)))
}

fn linker_error(recipe: &Recipe, lines: &[&str], index: usize) -> Found {
    let symbol = |pattern: &Regex| {
        let found = pattern.captures(lines[index])?;
        let name = found.iter().skip(1).flatten().next()?.as_str();
        Some(
            name.replace(
                "std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >",
                "std::string",
            )
            .replace("[abi:cxx11]", ""),
        )
    };
    let files_in = |lines: &[&str]| -> Vec<&str> {
        let named = |name: String| {
            lines.iter().any(|line| line.contains(&format!(" {name}")) || line.starts_with(&name))
        };
        let units = recipe.unit_sources().filter(|unit| {
            named(format!("{}.o:", unit.file.path)) || named(format!("{}:(", unit.file.name()))
        });
        units.map(|unit| unit.shown_path()).collect()
    };
    let message = if let Some(name) = symbol(&UNDEFINED) {
        let user =
            files_in(&lines[index..=index]).first().map_or(String::new(), |file| format!(" in {file}"));
        match name.strip_prefix("vtable for ") {
            _ if name == "main" || name.starts_with("WinMain") => {
                "there is no `main` function; check that its file was handed in and that it is not commented out".into()
            }
            Some(class) => format!("a virtual method of `{class}` is declared but never defined"),
            None => format!("`{name}` is used{user} but never defined; check that its definition was handed in and matches its declaration"),
        }
    } else {
        let name = symbol(&DUPLICATE)?;
        let files = files_in(&lines[index..=index]);
        let places =
            if files.len() > 1 { format!("in both {}", text::list(files)) } else { "more than once".into() };
        format!("`{name}` is defined {places}; keep one definition, and put only declarations in headers")
    };
    Some((message, None))
}

/// The place in one of the recipe's files that a line points at, and whether that file is the student's.
fn place(recipe: &Recipe, line: &str) -> Option<(Location, bool)> {
    let found = PLACE.captures(line)?;
    let source = recipe.source(&super::find::join("", &found[1])?)?;
    let location = Location { file: source.shown_path().into(), line: found[2].parse().ok()? };
    Some((location, source.student_path().is_some()))
}
