//! Assembles a build folder: the student's files, with the instructor's laid over them.

use bstr::ByteSlice;

use super::{Finder, names};
use crate::build::executable::is_program;
use crate::build::kind::{Kind, normalized};
use crate::build::{Origin, Recipe, Source};
use crate::config::program::Language;
use crate::files::File;
use crate::results::Finding;
use crate::text::visible;

/// The most includes or imports that are searched for, so that no file can keep the search busy.
const MOST_SEARCHES: usize = 20_000;

/// A student's file, and where it goes.
#[derive(Debug, Clone)]
pub struct Pick<'a> {
    pub file: &'a File,
    pub path: String,
}

impl<'a> From<&'a File> for Pick<'a> {
    fn from(file: &'a File) -> Self {
        Self { file, path: file.path.clone() }
    }
}

/// Until it is finished, its paths are those of the submission.
pub struct Layout<'a> {
    pub finder: Finder<'a>,
    /// Where the provided files go.
    pub root: String,
    pub sources: Vec<Source>,
    pub extras: Vec<File>,
    pub findings: Vec<Finding>,
    searches: usize,
}

impl<'a> Layout<'a> {
    /// `picks`, and the provided files that are of use in `language`.
    pub fn new(finder: Finder<'a>, root: &str, language: Option<Language>, picks: &[Pick]) -> Self {
        let mut layout = Self {
            finder,
            root: root.into(),
            sources: Vec::new(),
            extras: Vec::new(),
            findings: Vec::new(),
            searches: 0,
        };
        for pick in picks {
            layout.add(pick);
        }
        for file in finder
            .wanted
            .provided
            .iter()
            .filter(|file| language.is_none_or(|language| Kind::of(file).suits(language)))
        {
            let path = layout.provided_path(file);
            let is_copy = |copy: &&File| {
                copy.folder() == names::parent(&path)
                    && finder
                        .wanted
                        .provided_as(copy.name())
                        .is_some_and(|provided| provided.name() == file.name())
            };
            let replaced = finder.files.iter().filter(is_copy).min_by_key(|copy| copy.path != path).cloned();
            layout.sources.retain(|source| source.file.path != path);
            layout
                .sources
                .push(Source { file: File { path, ..file.clone() }, origin: Origin::Provided { replaced } });
        }
        layout
    }

    pub fn provided_path(&self, provided: &File) -> String {
        names::join(&self.root, &provided.path).expect("a provided file's path is relative")
    }

    pub fn holds(&self, path: &str) -> bool {
        self.sources.iter().map(|source| &source.file).chain(&self.extras).any(|file| file.path == path)
    }

    /// The submission's files, for one more search.
    pub fn search(&mut self) -> std::slice::Iter<'a, File> {
        self.searches += 1;
        if self.searches > MOST_SEARCHES { [].iter() } else { self.finder.files.iter() }
    }

    /// Adds a file unless it is there already, and returns its path in the layout.
    pub fn add(&mut self, pick: &Pick) -> String {
        if let Some(added) = self.sources.iter().find(|source| source.student_path() == Some(&pick.file.path))
        {
            return added.file.path.clone();
        }
        if !self.holds(&pick.path) {
            if pick.path != pick.file.path {
                let message = format!(
                    "{} was graded as {}.",
                    visible(&pick.file.path),
                    visible(names::last_part(&pick.path))
                );
                self.findings.push(Finding::note("renamed", message));
            }
            // Its new name may be what shows it to be source.
            let file = File { path: pick.path.clone(), ..pick.file.clone() };
            let file = if Kind::of(pick.file) == Kind::Other { normalized(&file) } else { file };
            self.sources.push(Source { file, origin: Origin::Student(pick.file.path.clone()) });
        }
        pick.path.clone()
    }

    /// Adds the data files that the sources name in quotes.
    pub fn add_data_files(&mut self) {
        for file in
            self.finder.files.iter().filter(|file| {
                Kind::of(file) == Kind::Other && names::inside(&self.root, &file.path).is_some()
            })
        {
            let quoted = ['"', '\''].map(|quote| format!("{}{quote}", file.name()));
            let is_named = |source: &Source| quoted.iter().any(|name| source.file.bytes.contains_str(name));
            if self.sources.iter().any(is_named) && !is_program(file) && !self.holds(&file.path) {
                self.extras.push(file.clone());
            }
        }
    }

    /// The paths of the sources that a compiler for `language` takes.
    pub fn units(&self, language: Language) -> Vec<String> {
        let is_unit = |file: &&File| Kind::of(file).language().is_some() && Kind::of(file).suits(language);
        self.sources.iter().map(|source| &source.file).filter(is_unit).map(|file| file.path.clone()).collect()
    }

    /// Drops the folders that wrap everything.
    pub fn finish(mut self, language: Language, mut units: Vec<String>) -> Recipe {
        let files = self.sources.iter().map(|source| &source.file).chain(&self.extras);
        let wrapper = files
            .fold(self.root.as_str(), |shared, file| names::common_folder(shared, file.folder()))
            .to_owned();
        let files = self.sources.iter_mut().map(|source| &mut source.file).chain(&mut self.extras);
        for path in files.map(|file| &mut file.path).chain(&mut units) {
            *path = names::inside(&wrapper, path).expect("the wrapper holds every file").to_owned();
        }
        let root = names::inside(&wrapper, &self.root).unwrap_or_default().to_owned();
        Recipe {
            root,
            findings: self.findings,
            extras: self.extras,
            ..Recipe::new(language, self.sources, units)
        }
    }
}
