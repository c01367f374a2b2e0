//! Files that staff fixed, kept in one folder for each submission.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, ensure};

use super::roster::Roster;
use crate::fault::Fault;
use crate::files::File;
use crate::intake::{self, Contents};
use crate::results::Finding;
use crate::text;

pub fn load(folder: &Path, roster: &Roster) -> anyhow::Result<BTreeMap<String, Vec<File>>> {
    let listing = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut repairs = BTreeMap::new();
    for found in listing.with_context(|| format!("cannot read the repairs folder {}", folder.display()))? {
        let (path, name) = (found.path(), found.file_name().to_string_lossy().into_owned());
        if name.starts_with('.') || intake::is_system_file(&name) || name.to_uppercase().starts_with("README")
        {
            continue;
        }
        let mut add = || {
            ensure!(path.is_dir(), "a repair belongs in a folder named for the submission's id");
            let id = roster.find(&name)?;
            let earlier = repairs.insert(id.to_owned(), intake::read_folder(&path)?);
            ensure!(earlier.is_none(), "{id} has another folder of repairs; keep one");
            Ok(())
        };
        add().with_context(|| path.display().to_string())?;
    }
    Ok(repairs)
}

/// Replaces the student's file at the same path, or else the one whose path ends the same way.
pub fn lay_over(repair: &File, contents: &mut Contents) -> Result<(), Fault> {
    let ending = format!("/{}", repair.path.to_lowercase());
    let mut targets: Vec<&mut File> = contents
        .files
        .iter_mut()
        .filter(|file| format!("/{}", file.path.to_lowercase()).ends_with(&ending))
        .collect();
    if targets.iter().any(|file| file.path == repair.path) {
        targets.retain(|file| file.path == repair.path);
    }
    let message = match &mut targets[..] {
        [] => {
            let position = contents.files.partition_point(|file| file.path < repair.path);
            contents.files.insert(position, repair.clone());
            format!("Staff added {}.", repair.path)
        }
        [target] => {
            target.bytes = repair.bytes.clone();
            target.executable |= repair.executable;
            format!("Staff repaired {}.", target.path)
        }
        several => {
            let paths = text::list(several.iter().map(|file| text::visible(&file.path)));
            return Err(Fault(format!(
                "the staff repair {} fits {paths}; it needs the full path",
                repair.path
            )));
        }
    };
    contents.findings.push(Finding::note("repair", text::visible(message)));
    Ok(())
}
