//! Where reference outputs belong, and the built-in solver that can write them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use walkdir::WalkDir;

use crate::config::Assignment;
use crate::judge::Panel;
use crate::suite::CaseFiles;
use crate::text;

pub const EXTENSIONS: [&str; 2] = ["ans", "out"];

/// Where an assignment's new reference outputs go.
pub struct Shelf<'a> {
    folder: &'a Path,
    extension: &'static str,
}

impl<'a> Shelf<'a> {
    /// The `reference-outputs` folder, or else beside the inputs, named like those already there.
    pub fn of(settings: &'a Assignment, cases: &[CaseFiles]) -> Self {
        let existing = cases.iter().find_map(|case| extension_of(case.reference.as_deref()?));
        match &settings.reference_outputs {
            Some(folder) => Self { folder, extension: "out" },
            None => Self { folder: &settings.cases, extension: existing.unwrap_or("ans") },
        }
    }

    pub fn place(&self, id: &str) -> PathBuf {
        self.folder.join(format!("{id}.{}", self.extension))
    }
}

/// A reference output, and its twin under the other extension, which must stay the same.
pub fn with_twin(path: &Path) -> Vec<PathBuf> {
    let others = EXTENSIONS.into_iter().filter(|other| extension_of(path) != Some(other));
    let twins = others.map(|other| path.with_extension(other)).filter(|twin| twin.is_file());
    twins.chain([path.to_owned()]).collect()
}

/// The reference outputs that belong to no input, each with the id that it was for.
pub fn orphans(settings: &Assignment, cases: &[CaseFiles]) -> anyhow::Result<Vec<(String, PathBuf)>> {
    let ids: HashSet<&str> = cases.iter().map(|case| &*case.id).collect();
    let apart = settings.reference_outputs.as_ref().filter(|folder| **folder != settings.cases);
    let mut orphans = Vec::new();
    for folder in apart.into_iter().chain([&settings.cases]).filter(|folder| folder.exists()) {
        let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
            let entry = entry.with_context(|| format!("cannot list {}", text::path(folder)))?;
            let id =
                entry.path().strip_prefix(folder)?.with_extension("").to_string_lossy().replace('\\', "/");
            let is_nested = apart.is_some_and(|apart| {
                apart != folder && apart.starts_with(folder) && entry.path().starts_with(apart)
            });
            if extension_of(entry.path()).is_some()
                && entry.file_type().is_file()
                && !is_nested
                && !ids.contains(&*id)
            {
                orphans.push((id, entry.into_path()));
            }
        }
    }
    Ok(orphans)
}

fn extension_of(path: &Path) -> Option<&'static str> {
    let extension = path.extension()?;
    EXTENSIONS.into_iter().find(|one| extension.eq_ignore_ascii_case(one))
}

/// A judge that works out right outputs by itself, in the assignment's own wording.
pub struct Solver(pub Panel);

impl Solver {
    pub fn of(settings: &Assignment) -> Option<Self> {
        Panel::new(settings, || Err(())).ok().filter(|_| settings.judge.is_maze()).map(Self)
    }

    pub fn solve(&self, input: Arc<[u8]>) -> anyhow::Result<Vec<u8>> {
        self.0.judge.prepare(input, None)?.solve().context("this judge has no solver")
    }
}
