//! Finds who handed in what.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::fault::{Fault, OrFault};
use crate::files::File;
use crate::results::{Finding, Handin};

pub struct Class {
    pub layout: Layout,
    /// In order of id.
    pub entries: Vec<Entry>,
    /// Everything that was passed over.
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Folder,
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("folder")
    }
}

pub struct Entry {
    pub id: String,
    pub name: String,
    pub handin: Handin,
    path: PathBuf,
    skip: Vec<PathBuf>,
}

#[derive(Debug, Clone, Default)]
pub struct Contents {
    /// In order of path.
    pub files: Vec<File>,
    pub findings: Vec<Finding>,
}

impl Entry {
    pub fn load(&self) -> Result<Contents, Fault> {
        let root = if self.path.is_dir() { &self.path } else { self.path.parent().unwrap_or(&self.path) };
        let mut files = Vec::new();
        let walk = walkdir::WalkDir::new(&self.path).into_iter();
        for item in walk.filter_entry(|item| !self.skip.iter().any(|skip| skip == item.path())) {
            let item = item.or_fault("cannot list the submission")?;
            if item.file_type().is_file() {
                let path = item.path().strip_prefix(root).or_fault("cannot list the submission")?;
                let bytes = std::fs::read(item.path()).or_fault("cannot read the submission")?;
                let executable = bytes.starts_with(b"\x7fELF") || bytes.starts_with(b"#!");
                files.push(File { executable, ..File::new(path.to_string_lossy(), bytes) });
            }
        }
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(Contents { files, findings: Vec::new() })
    }

    pub fn size_hint(&self) -> u64 {
        self.path.metadata().map_or(0, |metadata| metadata.len())
    }
}

pub fn discover(path: &Path, skip: &[PathBuf]) -> anyhow::Result<Class> {
    let listing = std::fs::read_dir(path).with_context(|| format!("cannot list {}", path.display()))?;
    let mut entries = listing.map(|item| single(&item?.path(), skip)).collect::<anyhow::Result<Vec<_>>>()?;
    entries.sort_by(|a, b| a.id.cmp(&b.id));
    Ok(Class { layout: Layout::Folder, entries, notes: Vec::new() })
}

pub fn single(path: &Path, skip: &[PathBuf]) -> anyhow::Result<Entry> {
    let path = path.canonicalize().with_context(|| format!("cannot find {}", path.display()))?;
    let id = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Ok(Entry { name: id.clone(), id, handin: Handin::default(), path, skip: skip.to_vec() })
}
