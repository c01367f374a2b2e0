//! Works out which of a submission's files make a program.
//!
//! The shallowest complete set of the files named in `sources` wins. Failing that, every starting
//! point is followed to the files that it needs, and those programs that build are the candidates.

mod includes;
mod layout;
mod linkage;
mod modules;
mod named;
mod names;
mod sift;
mod wanted;
mod whole;

pub use names::join;
pub use wanted::{Author, Wanted};

use bstr::ByteSlice;
use layout::Pick;
use named::NamedSet;

use super::executable::is_program;
use super::kind::{Kind, normalized};
use super::{Builder, Recipe, Search, Variant, diagnostics, scan};
use crate::config::program::Language;
use crate::config::units::Size;
use crate::fault::Fault;
use crate::files::File;
use crate::results::Finding;
use crate::text;

/// The most programs that are offered for the visible cases to decide between.
const MOST_CANDIDATES: usize = 8;
/// The most that are built to find those.
const MOST_ATTEMPTS: usize = 24;
/// Past these, looking for the program would take too long.
const MOST_SOURCES: usize = 1000;
const LARGEST_SOURCE: u64 = 8 << 20;
/// The most files that a finding names.
const MOST_LISTED: usize = 8;

/// A submission, and what the assignment asks of it.
#[derive(Clone, Copy)]
struct Finder<'a> {
    builder: &'a Builder<'a>,
    wanted: &'a Wanted,
    /// The likeliest to be real work come first.
    files: &'a [File],
}

pub fn search(builder: &Builder, files: &[File]) -> Result<Search, Fault> {
    let wanted = &builder.wanted;
    let (files, sifted) = sift::sift(wanted, files);
    refuse_if_too_large(&files)?;
    let mut files: Vec<File> = files.iter().map(normalized).collect();
    files.sort_by_cached_key(|file| wanted.rank(file));
    let finder = Finder { builder, wanted, files: &files };

    let sets = named::complete_sets(finder);
    let is_executable =
        wanted.accepts(Language::Executable) && !finder.has_source() && files.iter().any(is_program);
    let mut search = if sets.is_empty() && !wanted.names.is_empty() && !wanted.guess && !is_executable {
        nothing(
            "missing-files",
            format!("{}, and this assignment needs those exact names", named::describe_missing(finder)),
        )
    } else if builder.has_commands() {
        whole::for_commands(finder, sets.first())
    } else if sets.is_empty() {
        finder.work_out()?
    } else {
        finder.follow_names(&sets)?
    };
    if search.guessed && !wanted.guess {
        let starts = list(search.candidates.iter().flat_map(Recipe::student_files));
        search = nothing(
            "no-solver",
            format!("more than one program can be made from {starts}; hand in only one"),
        );
    }
    if !builder.has_commands() {
        for recipe in &mut search.candidates {
            finder.refuse_broken_driver(recipe)?;
            finder.note_leftovers(recipe);
        }
    }
    search.findings.splice(..0, sifted);
    Ok(search)
}

fn refuse_if_too_large(files: &[File]) -> Result<(), Fault> {
    let sources: Vec<_> = files.iter().filter(|file| Kind::of(file) != Kind::Other).collect();
    let excess = match sources.iter().find(|file| file.bytes.len() as u64 > LARGEST_SOURCE) {
        Some(file) => format!("{} is over {}", list([&file.path]), Size(LARGEST_SOURCE)),
        None if sources.len() > MOST_SOURCES => format!("there are over {MOST_SOURCES} source files"),
        None => return Ok(()),
    };
    Err(Fault(format!(
        "{excess}, which is more than mazegrade searches; remove what is not part of the program"
    )))
}

impl Finder<'_> {
    fn follow_names(self, sets: &[NamedSet]) -> Result<Search, Fault> {
        let mut searches = sets.iter().map(|set| self.follow(set)).collect::<Result<Vec<_>, _>>()?;
        if searches.len() == 1 {
            return Ok(searches.remove(0));
        }
        let mut search =
            self.keep_those_that_build(searches.into_iter().flat_map(|search| search.candidates).collect())?;
        note_choice(&mut search, "several folders hold the files to hand in");
        Ok(search)
    }

    fn follow(self, set: &NamedSet) -> Result<Search, Fault> {
        let driver = self.wanted.driver().and_then(|file| Kind::of(file).language());
        let languages =
            set.picks.iter().filter_map(|pick| Kind::of_name(&pick.path).language()).chain(driver);
        let header_only =
            set.picks.iter().any(|pick| Kind::of_name(&pick.path) == Kind::Header).then_some(Language::Cpp);
        match languages.max().or(header_only) {
            Some(language) if language.is_c_family() => self.follow_c_family(set),
            Some(language) => Ok(certain(modules::from_names(self, language, set))),
            None => match set.picks.iter().find(|pick| is_program(pick.file)) {
                Some(pick) => Ok(certain(whole::executable(self, pick.file))),
                None => Err(Fault(
                    "`sources` names no file in a language that mazegrade builds; set `build` and `run`"
                        .into(),
                )),
            },
        }
    }

    fn follow_c_family(self, set: &NamedSet) -> Result<Search, Fault> {
        let recipe = includes::recipe(self, &set.folder, &set.picks);
        let has_main = recipe.sources.iter().any(|source| scan::has_main(&source.file.bytes));
        let used = recipe.student_files();
        // With a `main`, the only thing that may be lacking is the code behind a header of the student's.
        let others = self.own_sources(Language::is_c_family).filter(|file| !used.contains(&file.path));
        let others: Vec<&File> =
            others.filter(|file| !has_main || linkage::is_companion(file, &recipe)).collect();
        if others.is_empty() || !self.wanted.guess || self.failure(&recipe)?.is_none() {
            return Ok(certain(recipe));
        }
        let mut search = self.keep_those_that_build(linkage::programs(self, Some(set), &others)?)?;
        if search.candidates.is_empty() || (!search.guessed && !has_main) {
            return Ok(certain(recipe));
        }
        search.guessed &= !has_main || search.candidates.len() > 1;
        let lacking = if has_main { "are not the whole program" } else { "have no `main`" };
        note_choice(&mut search, &format!("the files to hand in {lacking}"));
        Ok(search)
    }

    fn work_out(self) -> Result<Search, Fault> {
        let accepted = |language: Language| self.wanted.accepts(language);
        let c_family: Vec<&File> =
            self.own_sources(|language| language.is_c_family() && accepted(language)).collect();
        let mut programs = linkage::programs(self, None, &c_family)?;
        for language in [Language::Python, Language::Java, Language::Rust]
            .into_iter()
            .filter(|language| accepted(*language))
        {
            programs.extend(modules::programs(self, language));
        }
        if programs.is_empty() {
            // With nowhere to start, the build fails and says so.
            let Some(first) = self.own_sources(accepted).next() else { return Ok(whole::executables(self)) };
            let language = Kind::of(first).language().expect("it is a source file");
            let beside =
                self.own_sources(Language::is_c_family).filter(|file| file.folder() == first.folder());
            return Ok(certain(if language.is_c_family() {
                includes::recipe(
                    self,
                    first.folder(),
                    &beside.map(|file| self.pick(file)).collect::<Vec<_>>(),
                )
            } else {
                modules::recipe(self, language, &[self.pick(first)])
            }));
        }
        let is_alone = programs.len() == 1;
        if is_alone && self.wanted.names.is_empty() && !self.may_be_a_stray(&programs[0]) {
            return Ok(certain(programs.remove(0)));
        }
        let mut search = self.keep_those_that_build(programs)?;
        let reason = if !self.wanted.names.is_empty() {
            &named::describe_missing(self)
        } else if is_alone {
            "no other file has a `main` that is not commented out"
        } else {
            "the submission holds more than one program"
        };
        note_choice(&mut search, reason);
        Ok(search)
    }

    /// Whether the only program leaves out most of the code, and in it a `main` that is commented out.
    fn may_be_a_stray(self, recipe: &Recipe) -> bool {
        let used = recipe.student_files();
        let sources = self.own_sources(|language| language == recipe.language);
        let (taken, left): (Vec<&File>, Vec<&File>) = sources.partition(|file| used.contains(&file.path));
        let had_main = |file: &&File| ["main(", "main ("].iter().any(|start| file.bytes.contains_str(start));
        self.wanted.guess && left.len() > taken.len() && left.iter().any(had_main)
    }

    /// A guess between the programs that build. If none does, the likeliest one, to show its error.
    fn keep_those_that_build(self, mut programs: Vec<Recipe>) -> Result<Search, Fault> {
        programs.sort_by_cached_key(leftover_signs);
        programs.truncate(MOST_ATTEMPTS);
        let mut search = Search { guessed: true, ..Search::default() };
        let mut first_failed = None;
        for recipe in programs {
            let same_code = |other: &Recipe| {
                other.files().map(|file| &file.bytes).eq(recipe.files().map(|file| &file.bytes))
            };
            if search.candidates.len() == MOST_CANDIDATES || search.candidates.iter().any(same_code) {
                continue;
            }
            match self.failure(&recipe)? {
                None => search.candidates.push(recipe),
                // It looked more like the real work than anything that builds.
                Some(finding) if search.candidates.is_empty() && first_failed.is_none() => {
                    search.findings.push(finding.for_review());
                    first_failed = Some(recipe);
                }
                Some(_) => {}
            }
        }
        Ok(if search.candidates.is_empty() { first_failed.map(certain).unwrap_or_default() } else { search })
    }

    /// Why `recipe` does not build.
    fn failure(self, recipe: &Recipe) -> Result<Option<Finding>, Fault> {
        let Err(rejection) = self.builder.product(recipe, Variant::Plain)? else { return Ok(None) };
        let error = diagnostics::first_error(recipe, &rejection);
        let message =
            format!("The program in {} does not build: {}", list(recipe.student_files()), error.message);
        Ok(Some(Finding { location: error.location, ..Finding::note("does-not-build", message) }))
    }

    /// Java and Rust compile a driver with the student's code, so only bad syntax is surely its own fault.
    fn refuse_broken_driver(self, recipe: &Recipe) -> Result<(), Fault> {
        if self.wanted.driver().is_some()
            && matches!(recipe.language, Language::Java | Language::Rust)
            && let Err(rejection) = self.builder.product(recipe, Variant::Plain)?
            && diagnostics::is_provided_syntax_error(recipe, &rejection)
        {
            return Err(diagnostics::provided_code_fault(recipe, &rejection));
        }
        Ok(())
    }

    fn note_leftovers(self, recipe: &mut Recipe) {
        let used = recipe.student_files();
        let unused: Vec<&str> = self
            .own_sources(|_| true)
            .filter(|file| !used.contains(&file.path))
            .map(|file| &*file.path)
            .collect();
        if !unused.is_empty() {
            let message = format!("Not part of the graded program, and left out: {}.", list(unused));
            recipe.findings.push(Finding::note("left-out", message));
        }
    }
}

impl<'a> Finder<'a> {
    /// The student's own source files in some languages: not copies of what the instructor handed out.
    fn own_sources(self, wanted: impl Fn(Language) -> bool) -> impl Iterator<Item = &'a File> {
        self.files.iter().filter(move |file| {
            Kind::of(file).language().is_some_and(&wanted)
                && self.wanted.provided_as(file.name()).is_none()
                && !self.is_sample_solution(file)
        })
    }

    fn has_source(self) -> bool {
        self.files.iter().any(|file| Kind::of(file) != Kind::Other && !is_program(file))
    }

    /// Whether this is the instructor's solver, left among a student's files.
    fn is_sample_solution(self, file: &File) -> bool {
        self.wanted.author == Author::Student && self.files.len() > 1 && sift::is_named_as_sample(file)
    }

    /// A file under the name that the assignment has for it, if its own is merely a variation.
    fn pick(self, file: &'a File) -> Pick<'a> {
        let proper = self.wanted.names.iter().find(|name| names::is_variation(file.name(), name));
        let path = proper.and_then(|name| join(file.folder(), name));
        let is_free = |path: &String| self.files.iter().all(|other| other.path != *path);
        Pick { file, path: path.filter(is_free).unwrap_or_else(|| file.path.clone()) }
    }
}

fn certain(recipe: Recipe) -> Search {
    Search { candidates: vec![recipe], ..Search::default() }
}

fn nothing(kind: &str, reason: String) -> Search {
    let finding = Finding::note(kind, format!("Nothing was graded: {reason}.")).for_review();
    Search { findings: vec![finding], ..Search::default() }
}

fn leftover_signs(recipe: &Recipe) -> usize {
    names::leftover_signs(&recipe.student_files().join("/"))
}

fn note_choice(search: &mut Search, reason: &str) {
    let fewest = search.candidates.iter().map(leftover_signs).min();
    for recipe in &mut search.candidates {
        // Staff decide whether a backup that does better than the real work should count.
        let review = Some(leftover_signs(recipe)) > fewest;
        let message = format!("Chose {} to grade, because {reason}.", list(recipe.student_files()));
        recipe.findings.push(Finding { review, ..Finding::note("program-chosen", message) });
    }
}

/// File names for a sentence.
fn list(paths: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut paths = paths.into_iter();
    let mut shown: Vec<String> =
        paths.by_ref().take(MOST_LISTED).map(|path| text::visible(path.as_ref())).collect();
    match paths.count() {
        0 => {}
        more => shown.push(format!("{more} more")),
    }
    text::list(shown)
}
