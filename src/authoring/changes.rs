//! Files to write and to remove in a course.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::Context;
use tempfile::TempPath;

use crate::text;

#[derive(Default)]
pub struct Changes {
    writes: Vec<(PathBuf, Vec<u8>)>,
    removals: Vec<PathBuf>,
}

impl Changes {
    pub fn write(&mut self, path: PathBuf, bytes: impl Into<Vec<u8>>) {
        self.writes.push((path, bytes.into()));
    }

    pub fn remove(&mut self, path: PathBuf) {
        self.removals.push(path);
    }

    pub fn append(&mut self, other: Self) {
        self.writes.extend(other.writes);
        self.removals.extend(other.removals);
    }

    /// Every file is written in full before any takes its place, so a full disk changes nothing.
    pub fn apply(self) -> anyhow::Result<()> {
        let cannot = |verb: &str, path: &Path| format!("cannot {verb} {}", text::path(path));
        let mut staged = Vec::new();
        for (path, bytes) in self.writes {
            // A link stays a link.
            let path = path.canonicalize().unwrap_or(path);
            staged.push((stage(&path, &bytes).with_context(|| cannot("write", &path))?, path));
        }
        for (file, path) in staged {
            file.persist(&path).with_context(|| cannot("write", &path))?;
        }
        self.removals
            .iter()
            .try_for_each(|path| fs::remove_file(path).with_context(|| cannot("remove", path)))
    }
}

fn stage(path: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    // The library's own files would be readable by their owner alone.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Ok(replaced) = path.metadata() {
        file.as_file().set_permissions(replaced.permissions())?;
    }
    file.write_all(bytes)?;
    Ok(file.into_temp_path())
}
