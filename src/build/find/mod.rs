//! Works out which of a submission's files make a program.

use super::kind::{Kind, normalized};
use super::{Builder, Origin, Recipe, Search, Source};
use crate::config::Assignment;
use crate::config::program::Language;
use crate::fault::{Fault, OrFault};
use crate::files::File;

pub struct Wanted {
    pub provided: Vec<File>,
}

impl Wanted {
    pub fn read(assignment: &Assignment) -> Result<Self, Fault> {
        let read = |path: &std::path::PathBuf| {
            let bytes = std::fs::read(path).or_fault(path.display())?;
            Ok(File::new(path.file_name().unwrap_or_default().to_string_lossy(), bytes))
        };
        Ok(Self { provided: assignment.provided.iter().map(read).collect::<Result<_, Fault>>()? })
    }
}

pub fn search(builder: &Builder, files: &[File]) -> Result<Search, Fault> {
    let language = files.iter().find_map(|file| Kind::of(file).language()).unwrap_or(Language::Executable);
    let mut sources: Vec<Source> = files
        .iter()
        .map(|file| Source { file: normalized(file), origin: Origin::Student(file.path.clone()) })
        .collect();
    let units = files
        .iter()
        .filter(|file| Kind::of(file).language().unwrap_or(Language::Executable) == language)
        .map(|file| file.path.clone())
        .collect();
    sources.retain(|source| builder.wanted.provided.iter().all(|file| file.path != source.file.path));
    sources.extend(
        builder
            .wanted
            .provided
            .iter()
            .map(|file| Source { file: file.clone(), origin: Origin::Provided { replaced: None } }),
    );
    Ok(Search { candidates: vec![Recipe::new(language, sources, units)], ..Search::default() })
}

pub fn join(folder: &str, path: &str) -> Option<String> {
    Some(if folder.is_empty() { path.into() } else { format!("{folder}/{path}") })
}
