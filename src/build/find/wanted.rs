//! What an assignment asks students to hand in, and what it provides.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use super::names;
use crate::build::kind::{Kind, normalized};
use crate::config::Assignment;
use crate::config::program::Language;
use crate::fault::{Fault, OrFault};
use crate::files::File;

/// Whose programs are being looked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Author {
    Student,
    Instructor,
}

pub struct Wanted {
    pub author: Author,
    /// `sources`, without those that are provided anyway.
    pub(super) names: Vec<String>,
    /// The instructor's files. A driver is the last.
    pub provided: Vec<File>,
    has_driver: bool,
    pub accepted: Vec<Language>,
    pub(super) guess: bool,
}

impl Wanted {
    pub fn read(assignment: &Assignment) -> Result<Self, Fault> {
        let mut provided: Vec<File> = Vec::new();
        for path in assignment.provided.iter().chain(&assignment.driver) {
            for file in read_all(path)? {
                if let Some(namesake) = provided.iter().position(|other| other.path == file.path)
                    && provided.remove(namesake) != file
                {
                    return Err(Fault(format!(
                        "two different provided files are named {}; rename one",
                        file.path
                    )));
                }
                provided.push(file);
            }
        }
        let mut names = Vec::new();
        for name in &assignment.sources {
            let path = names::join("", &name.replace('\\', "/")).filter(|path| !path.is_empty());
            let path = path
                .ok_or_else(|| Fault(format!("{name:?} in `sources` is not a path inside a submission")))?;
            if !names.contains(&path) && provided.iter().all(|file| file.path != path) {
                names.push(path);
            }
        }
        let mut accepted = assignment.accept.clone().unwrap_or_else(|| {
            Language::SOURCE
                .into_iter()
                .chain(assignment.sources.is_empty().then_some(Language::Executable))
                .collect()
        });
        let driver = assignment.driver.as_ref().and(provided.last());
        if let Some(driver) = driver.filter(|_| assignment.build.is_none()) {
            let unknown = || {
                Fault(format!(
                    "the driver {} is not a source file; name the file that holds its `main`",
                    driver.path
                ))
            };
            let language = Kind::of(driver).language().ok_or_else(unknown)?;
            accepted.retain(|other| Kind::Source(*other).suits(language));
        }
        Ok(Self {
            author: Author::Student,
            names,
            has_driver: driver.is_some(),
            provided,
            accepted,
            guess: assignment.guess,
        })
    }

    pub(super) fn driver(&self) -> Option<&File> {
        self.provided.last().filter(|_| self.has_driver)
    }

    pub(super) fn accepts(&self, language: Language) -> bool {
        self.accepted.contains(&language)
    }

    /// The provided file that a student's file of this name is a copy of.
    pub(super) fn provided_as(&self, name: &str) -> Option<&File> {
        if self.names.iter().any(|own| names::last_part(own) == name) {
            return None;
        }
        let exact = self.provided.iter().find(|file| file.name() == name);
        exact.or_else(|| self.provided.iter().find(|file| names::is_variation(name, file.name())))
    }

    /// Sorts the files that are likeliest to be the real work first.
    pub(super) fn rank(&self, file: &File) -> impl Ord + use<> {
        let is_named = self.names.iter().any(|name| names::is_variation(file.name(), name));
        (names::leftover_signs(&file.path), names::parts(&file.path).count(), !is_named, file.path.clone())
    }
}

/// A file under its name, or a folder's files under their paths inside it.
fn read_all(path: &Path) -> Result<Vec<File>, Fault> {
    let doing = format!("cannot read the provided file {}", path.display());
    let base = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
    let visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(visible) {
        let entry = entry.or_fault(&doing)?;
        if entry.file_type().is_file() {
            let inside: Vec<_> = entry
                .path()
                .strip_prefix(base)
                .or_fault(&doing)?
                .iter()
                .map(|part| part.to_string_lossy())
                .collect();
            files.push(normalized(&File::new(inside.join("/"), fs::read(entry.path()).or_fault(&doing)?)));
        }
    }
    Ok(files)
}
