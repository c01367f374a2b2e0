//! The instructor's own `build` and `run` commands.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::executable::{is_binary, is_program};
use super::program::{Product, Start};
use super::step::{Output, Rejection, Stop};
use super::toolchain::{executable_name, search_paths};
use super::{Builder, Recipe, Toolchain};
use crate::config::program::{Command, Language};
use crate::exec::{Collect, Launch, Purpose};
use crate::fault::Fault;
use crate::files::File;
use crate::text;

/// Stands for the folder of built files.
const FOLDER: &str = "{dir}";
/// Words that a shell understands by itself.
const SHELL_WORDS: [&str; 20] = [
    "cd", "set", "export", "exit", "exec", "if", "then", "else", "elif", "fi", "for", "while", "do", "done",
    "case", "esac", "ulimit", "umask", "command", "unset",
];

/// Where a build runs. CMake and `$PWD` put it in the log, where it would hide the student's file names.
static SCRATCH_FOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?:/[\w.+@-]+)*/mazegrade-run-\w+/[0-9a-f]+").expect("valid pattern"));

pub fn build(builder: &Builder, recipe: &Recipe) -> Result<Product, Stop> {
    let given: Vec<File> = recipe.files().cloned().collect();
    let Output { mut files, log } = match &builder.assignment.build {
        Some(command) => {
            let tools = tools(builder, recipe.language)?;
            let mut launch = start(builder, command, &tools, Path::new("."), |word| word.into())?;
            launch.purpose = Purpose::Build;
            let mut made = builder.step(&launch, &[], &given, Collect::Everything);
            if let Ok(Output { log, .. }) | Err(Stop::Rejected(Rejection { log, .. })) = &mut made {
                *log = SCRATCH_FOLDER.replace_all(log, ".").into();
            }
            made?
        }
        None => Output { files: given.clone(), log: String::new() },
    };
    for file in &mut files {
        file.executable = is_program(file);
    }
    let start = match &builder.assignment.run {
        Some(Command::Words(words)) if is_local(&words[0]) && !names_a_file(&files, &words[0]) => {
            let there = if builder.assignment.build.is_some() {
                "the build did not make"
            } else {
                "the submission has no"
            };
            return Err(Stop::rejected(format!("{there} {}, which is the program to run", words[0])));
        }
        Some(_) => Start::Command,
        None => {
            let is_new = |file: &&File| {
                !given.iter().any(|old| old.path == file.path) && !file.path.contains("CMakeFiles/")
            };
            let made: Vec<&str> =
                files.iter().filter(is_new).filter(|file| is_binary(file)).map(|file| &*file.path).collect();
            match made[..] {
                [program] => Start::Binary(program.into()),
                [] => {
                    return Err(Stop::rejected("the build command succeeded but made no executable".into()));
                }
                _ => {
                    let made = text::list(made.iter().map(text::visible));
                    return Err(Fault(format!(
                        "the build made {made}; set `run` to say which is the program"
                    ))
                    .into());
                }
            }
        }
    };
    Ok(Product { files, start, log })
}

/// Starts the `run` command. It runs in a scratch folder, so the names of built files are made absolute.
pub fn launch(builder: &Builder, folder: &Path, files: &[File]) -> Result<Launch, Fault> {
    let command = builder.assignment.run.as_ref().expect("only a `run` command starts this way");
    let mut launch = start(builder, command, &named_tools(builder, command)?, folder, |word| {
        if names_a_file(files, word) { folder.join(local_path(word)).into() } else { word.into() }
    })?;
    launch.env.extend(["CLASSPATH", "PYTHONPATH"].map(|name| (name.into(), folder.into())));
    launch.env.push(("PYTHONHASHSEED".into(), "0".into()));
    Ok(launch)
}

/// The programs that the commands name, then the toolchain that a Makefile would call.
pub fn tools(builder: &Builder, language: Language) -> Result<Vec<Toolchain>, Fault> {
    let mut tools = Vec::new();
    for command in builder.assignment.build.iter().chain(&builder.assignment.run) {
        tools.extend(named_tools(builder, command)?);
    }
    if builder.assignment.build.is_some() && language != Language::Executable {
        tools.insert(0, builder.toolchains.get(language)?.clone());
    }
    Ok(tools)
}

fn named_tools(builder: &Builder, command: &Command) -> Result<Vec<Toolchain>, Fault> {
    match command {
        Command::Words(words) if is_local(&words[0]) => Ok(Vec::new()),
        Command::Words(words) => Ok(vec![tool(builder, &words[0])?]),
        Command::Shell(line) => {
            // With quotes or substitutions about, what looks like a command's name may be none.
            let certain = cfg!(unix)
                && !line.contains(['"', '\'', '`', '(', '#', '<'])
                && !line.contains("||")
                && !line.contains("PATH");
            let names = line
                .split(['|', '&', ';', '\n'])
                .filter_map(|part| part.split_whitespace().find(|word| !word.contains('=')));
            let names = names.filter(|name| {
                name.starts_with(char::is_alphabetic) && !name.contains('/') && !SHELL_WORDS.contains(name)
            });
            names.map(|name| tool(builder, name)).filter(|found| certain || found.is_ok()).collect()
        }
    }
}

fn tool(builder: &Builder, name: &str) -> Result<Toolchain, Fault> {
    builder.toolchains.tool(name).ok_or_else(|| {
        Fault(format!("`{name}`, which `build` or `run` calls, is not on PATH; install it, or write ./{name} for a built file"))
    })
}

fn start(
    builder: &Builder,
    command: &Command,
    tools: &[Toolchain],
    folder: &Path,
    place: impl Fn(&str) -> OsString,
) -> Result<Launch, Fault> {
    let fill = |word: &str| word.replace(FOLDER, &folder.to_string_lossy());
    let (program, args): (PathBuf, Vec<OsString>) = match command {
        Command::Words(words) => {
            let program =
                if is_local(&words[0]) { place(&words[0]).into() } else { tool(builder, &words[0])?.program };
            (
                fill(&program.to_string_lossy()).into(),
                words[1..].iter().map(|word| place(&fill(word))).collect(),
            )
        }
        Command::Shell(line) if cfg!(windows) => {
            (tool(builder, "cmd")?.program, vec!["/C".into(), fill(line).into()])
        }
        Command::Shell(line) => {
            // The assignment's arguments follow a `run` line, unless it places them itself.
            let takes_arguments =
                folder.is_absolute() && !["$@", "$1", "$*"].iter().any(|own| line.contains(own));
            let script = fill(line) + if takes_arguments { " \"$@\"" } else { "" };
            ("/bin/sh".into(), vec!["-c".into(), script.into(), "sh".into()])
        }
    };
    let readable = tools.iter().flat_map(|tool| tool.readable.clone()).collect();
    Ok(Launch {
        program,
        args,
        env: search_paths(&tools.iter().collect::<Vec<_>>()),
        readable,
        purpose: Purpose::Run,
    })
}

/// Whether a command's first word is a file of the submission, not a program of the machine.
fn is_local(word: &str) -> bool {
    word.contains('/') && Path::new(word).is_relative() && !word.starts_with('/')
}

fn local_path(word: &str) -> &str {
    word.trim_start_matches("{dir}/").trim_start_matches("./").trim_end_matches('/')
}

fn names_a_file(files: &[File], word: &str) -> bool {
    let path = local_path(word);
    let holds = |file: &File| {
        file.path.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    word == "." || files.iter().any(|file| holds(file) || file.path == executable_name(path))
}
