//! Finds the files of each case.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use walkdir::WalkDir;

use crate::config::Selected;
use crate::text;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CaseFiles {
    pub id: String,
    pub input: PathBuf,
    pub reference: Option<PathBuf>,
}

/// Every case of the assignment, in order of id.
pub fn list(assignment: Selected<'_>) -> anyhow::Result<Vec<CaseFiles>> {
    assignment.require_paths(&["cases"])?;
    let settings = assignment.settings;
    let mut references = match &settings.reference_outputs {
        Some(folder) if folder.exists() => files_by_id(folder, &["out", "ans"])?,
        _ => BTreeMap::new(),
    };
    for (id, beside) in files_by_id(&settings.cases, &["ans", "out"])? {
        references.entry(id).or_insert(beside);
    }
    let inputs = files_by_id(&settings.cases, &["in"])?.into_iter();
    Ok(inputs.map(|(id, input)| CaseFiles { reference: references.remove(&id), id, input }).collect())
}

/// Finds the case that a user means: by its id, by its name alone, or by the path of its input.
pub fn position_of(typed: &str, ids: &[&str]) -> anyhow::Result<usize> {
    let wanted = typed.strip_suffix(".in").unwrap_or(typed).replace('\\', "/");
    if let Some(position) = ids.iter().position(|id| *id == wanted) {
        return Ok(position);
    }
    let ends_with =
        |whole: &str, end: &str| whole.strip_suffix(end).is_some_and(|start| start.ends_with('/'));
    let matches: Vec<usize> =
        (0..ids.len()).filter(|at| ends_with(ids[*at], &wanted) || ends_with(&wanted, ids[*at])).collect();
    match (&matches[..], text::closest(&wanted, ids.iter().copied())) {
        ([only], _) => Ok(*only),
        ([], Some(close)) => bail!("there is no case `{typed}`; did you mean `{close}`?"),
        ([], None) => {
            bail!("there is no case `{typed}`; ids look like `{}`", ids.first().unwrap_or(&"GROUP/NAME"))
        }
        _ => bail!("`{typed}` could be {}", text::list(matches.iter().map(|at| ids[*at]))),
    }
}

fn files_by_id(folder: &Path, extensions: &[&str]) -> anyhow::Result<BTreeMap<String, PathBuf>> {
    let mut files = BTreeMap::new();
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    // Editors and archivers leave `.name.swp`, `._name.in` and `__MACOSX` behind.
    let is_litter = |name: &str| name.starts_with('.') || name == "__MACOSX";
    for entry in walk.filter_entry(|entry| !is_litter(&entry.file_name().to_string_lossy())) {
        let entry = entry.with_context(|| format!("cannot list {}", text::path(folder)))?;
        let extension = entry.path().extension().unwrap_or_default();
        if !entry.file_type().is_file() || !extensions.iter().any(|one| extension.eq_ignore_ascii_case(one)) {
            continue;
        }
        let stem = entry.path().strip_prefix(folder)?.with_extension("");
        let id = stem.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        if let Some(other) = files.insert(id, entry.path().to_owned())
            && std::fs::read(&other)? != std::fs::read(entry.path())?
        {
            let (first, second) = (text::path(&other), text::path(entry.path()));
            bail!("{first} and {second} are for the same case but differ; remove one");
        }
    }
    Ok(files)
}
