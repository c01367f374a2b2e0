//! The files that make one program.

use std::sync::Arc;

use super::native::Object;
use super::{Origin, Source};
use crate::cache::Key;
use crate::config::program::Language;
use crate::files::File;
use crate::results::Finding;

/// The programs that a submission may hold.
#[derive(Debug, Clone, Default)]
pub struct Search {
    /// Best first. With none, a finding says why.
    pub candidates: Vec<Recipe>,
    /// The visible cases must decide between the candidates, and may reject them all.
    pub guessed: bool,
    pub findings: Vec<Finding>,
}

#[derive(Debug, Clone)]
pub struct Recipe {
    pub language: Language,
    /// Everything that is graded, headers and provided files included.
    pub sources: Vec<Source>,
    /// Renames and choices.
    pub findings: Vec<Finding>,
    /// The paths that the compiler is given, in link order. Except in C and C++, the first one is
    /// where the program starts.
    pub(super) units: Vec<String>,
    /// The folder that holds the named and the provided files; empty at the top level.
    pub(super) root: String,
    /// Needed for the build, but nobody's source: forwarding headers, a Makefile, a manifest.
    pub(super) extras: Vec<File>,
    /// Compiled while working out the recipe, and kept so that nothing is compiled twice.
    pub(super) objects: Vec<(Key, Arc<Object>)>,
}

impl Recipe {
    /// The student's files that are graded, under the student's own names.
    pub fn student_files(&self) -> Vec<String> {
        self.sources.iter().filter_map(Source::student_path).map(str::to_owned).collect()
    }

    pub(super) fn new(language: Language, sources: Vec<Source>, units: Vec<String>) -> Self {
        Self {
            language,
            sources,
            findings: Vec::new(),
            units,
            root: String::new(),
            extras: Vec::new(),
            objects: Vec::new(),
        }
    }

    /// A program of ours in one file.
    pub(super) fn own(language: Language, name: &str, text: &str) -> Self {
        let file = File::new(name, text.as_bytes());
        Self::new(
            language,
            vec![Source { file, origin: Origin::Provided { replaced: None } }],
            vec![name.into()],
        )
    }

    /// Everything in the build folder.
    pub(super) fn files(&self) -> impl Iterator<Item = &File> {
        self.sources.iter().map(|source| &source.file).chain(&self.extras)
    }

    pub(super) fn source(&self, path: &str) -> Option<&Source> {
        self.sources.iter().find(|source| source.file.path == path)
    }

    pub(super) fn unit_sources(&self) -> impl Iterator<Item = &Source> {
        self.units.iter().filter_map(|unit| self.source(unit))
    }

    pub(super) fn entry(&self) -> &File {
        &self.unit_sources().next().expect("a recipe starts with one of its own sources").file
    }
}
