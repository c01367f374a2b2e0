//! Submissions that are not taken apart: executables, and folders for the instructor's own commands.

use super::layout::{Layout, Pick};
use super::named::NamedSet;
use super::{Finder, MOST_CANDIDATES, certain, list, names, note_choice, nothing};
use crate::build::executable::{foreign_target, is_binary, is_program};
use crate::build::kind::Kind;
use crate::build::{Recipe, Search};
use crate::config::program::Language;
use crate::files::File;

/// The search of last resort, when there is no source in an accepted language.
pub fn executables(finder: Finder) -> Search {
    let wanted = finder.wanted;
    let is_handed_out = |file: &File| {
        wanted.provided.iter().any(|provided| provided.bytes == file.bytes) || finder.is_sample_solution(file)
    };
    let mut programs: Vec<&File> =
        finder.files.iter().filter(|file| is_program(file) && !is_handed_out(file)).collect();
    // Beside source, a binary is a stale build or the instructor's, unless binaries are all that is asked for.
    let is_beside_source = finder.has_source() && wanted.accepted.len() > 1;
    if !wanted.accepts(Language::Executable) || is_beside_source || programs.is_empty() {
        return nothing("no-solver", explain(finder));
    }
    if programs.iter().any(|file| foreign_target(file).is_none()) {
        programs.retain(|file| foreign_target(file).is_none());
    } else {
        programs.truncate(1);
    }
    let candidates: Vec<Recipe> =
        programs.iter().take(MOST_CANDIDATES).map(|file| executable(finder, file)).collect();
    let mut search = Search { guessed: candidates.len() > 1, candidates, findings: Vec::new() };
    if search.guessed {
        // Nothing in a binary says who wrote it.
        note_choice(&mut search, "the submission holds several executables and no source");
        search
            .candidates
            .iter_mut()
            .flat_map(|recipe| &mut recipe.findings)
            .for_each(|finding| finding.review = true);
    }
    search
}

pub fn executable(finder: Finder, program: &File) -> Recipe {
    let mut layout = Layout::new(finder, program.folder(), Some(Language::Executable), &[program.into()]);
    if layout.sources.iter().all(|source| source.student_path().is_none()) {
        // It has the name of a provided file, which must not be run in its place.
        layout.sources.clear();
        layout.add(&program.into());
    }
    if !is_binary(program) {
        // A script may call on anything beside it.
        let beside = finder.files.iter().filter(|file| names::inside(program.folder(), &file.path).is_some());
        layout.extras = beside.filter(|file| !layout.holds(&file.path)).cloned().collect();
    }
    layout.finish(Language::Executable, vec![program.path.clone()])
}

/// The whole folder, since only the commands know which files matter.
pub fn for_commands(finder: Finder, named: Option<&NamedSet>) -> Search {
    let builds = finder.builder.assignment.build.is_some();
    let has_source = finder.files.iter().any(|file| Kind::of(file) != Kind::Other);
    // `make` would take a stale product for an up-to-date one.
    let is_stale = |file: &File| {
        let is_product = is_binary(file)
            || matches!(file.extension(), Some("o" | "obj" | "gch" | "class" | "pyc"))
            || file.name() == "CMakeCache.txt";
        is_product && (builds || has_source || !finder.wanted.accepts(Language::Executable))
    };
    let files: Vec<&File> = finder.files.iter().filter(|file| !is_stale(file)).collect();
    let language = files
        .iter()
        .filter_map(|file| Kind::of(file).language())
        .min_by_key(|language| !finder.wanted.accepts(*language));
    let Some(first) =
        files.first().filter(|_| language.is_none_or(|language| finder.wanted.accepts(language)))
    else {
        return nothing("no-solver", explain(finder));
    };

    let mut root = named.map_or(first.folder(), |set| &set.folder);
    if named.is_none() {
        // A report beside the project's folder is no reason to start outside it.
        let matters = |file: &&&File| {
            !matches!(file.extension(), Some("pdf" | "docx" | "md"))
                && names::leftover_signs(file.folder()) <= names::leftover_signs(first.folder())
        };
        root = files
            .iter()
            .filter(matters)
            .map(|file| file.folder())
            .reduce(names::common_folder)
            .unwrap_or(root);
    }
    let files = files.into_iter().filter(|file| names::inside(root, &file.path).is_some());
    let (own, rest): (Vec<&File>, Vec<&File>) =
        files.partition(|file| named.is_none() && (Kind::of(file) != Kind::Other || !has_source));
    let picks: Vec<Pick> = named
        .map_or_else(|| own.into_iter().map(|file| finder.pick(file)).collect(), |set| set.picks.clone());
    let mut layout = Layout::new(finder, root, None, &picks);
    layout.extras = rest
        .into_iter()
        .filter(|file| !layout.holds(&file.path) && picks.iter().all(|pick| pick.file != *file))
        .cloned()
        .collect();
    let is_cpp = language == Some(Language::C)
        && layout.sources.iter().any(|source| Kind::of(&source.file) == Kind::Source(Language::Cpp));
    certain(
        layout.finish(
            if is_cpp { Language::Cpp } else { language.unwrap_or(Language::Executable) },
            Vec::new(),
        ),
    )
}

fn explain(finder: Finder) -> String {
    let accepted: Vec<&str> = finder.wanted.accepted.iter().map(|language| language.title()).collect();
    let accepted = match accepted.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => accepted.concat(),
    };
    let refused = finder.own_sources(|_| true).find_map(|file| Some((file, Kind::of(file).language()?)));
    let held = list(finder.files.iter().map(|file| &file.path));
    match refused {
        _ if finder.files.is_empty() => "the submission holds no files".into(),
        Some((file, language)) => {
            format!("{} is in {}, and this assignment takes {accepted}", list([&file.path]), language.title())
        }
        None if let Some(sample) = finder.files.iter().find(|file| finder.is_sample_solution(file)) => {
            format!(
                "{} is named like the instructor's solver, and there is no other program",
                list([&sample.path])
            )
        }
        None if finder.files.iter().any(is_program) => format!(
            "the submission holds {held}, but none of the student's own source code; an executable does not count here"
        ),
        None if !finder.wanted.names.is_empty() => {
            format!("{}; the submission holds only {held}", super::named::describe_missing(finder))
        }
        None => format!("the submission holds only {held}, and this assignment takes {accepted}"),
    }
}
