//! Reading results back, and replacing them without damage.

use std::fs;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{Provenance, Results, SCHEMA};
use crate::text;

pub const RESULTS_FILE: &str = "results.json";
const STAGING: &str = ".staging";
const LOCK: &str = ".lock";

/// The little of an earlier run that a regrade compares with.
#[derive(Debug, Deserialize)]
pub struct Earlier {
    #[serde(default)]
    pub provenance: Provenance,
    pub submissions: Vec<EarlierScore>,
}

#[derive(Debug, Deserialize)]
pub struct EarlierScore {
    pub id: String,
    pub score: Option<f64>,
}

/// Reads the results in an assignment's results folder.
pub fn read(folder: &Path) -> anyhow::Result<Results> {
    #[derive(Deserialize)]
    struct Version {
        schema: u32,
    }
    let Version { schema } = parse(folder)?;
    ensure!(schema <= SCHEMA, "{} was written by a newer mazegrade; upgrade to read it", text::path(folder));
    parse(folder)
}

pub fn read_earlier(folder: &Path) -> Option<Earlier> {
    parse(folder).ok()
}

fn parse<T: DeserializeOwned>(folder: &Path) -> anyhow::Result<T> {
    let path = folder.join(RESULTS_FILE);
    let bytes = fs::read(&path).with_context(|| format!("cannot read {}", text::path(&path)))?;
    serde_json::from_str(&text::decode(&bytes)).with_context(|| format!("{} is damaged", text::path(&path)))
}

/// New files for a results folder. They take effect together on [`Self::commit`], or not at all.
///
/// The folder is locked meanwhile, so two runs never mix their files. Files of the instructor's own
/// are left alone.
pub struct Update {
    folder: PathBuf,
    staged: Vec<PathBuf>,
    _lock: fs::File,
}

impl Update {
    pub fn begin(folder: &Path) -> anyhow::Result<Self> {
        let begin = || {
            fs::create_dir_all(folder)?;
            let lock = fs::File::create(folder.join(LOCK))?;
            // Some cluster file systems have no locks.
            lock.lock().or_else(|error| {
                if error.kind() == std::io::ErrorKind::Unsupported { Ok(()) } else { Err(error) }
            })?;
            let _ = fs::remove_dir_all(folder.join(STAGING));
            fs::create_dir(folder.join(STAGING))?;
            std::io::Result::Ok(Self { folder: folder.to_owned(), staged: Vec::new(), _lock: lock })
        };
        begin().with_context(|| format!("cannot write to {}", text::path(folder)))
    }

    /// Stages a file, unless it is already there with these contents.
    pub fn put(&mut self, name: impl AsRef<Path>, contents: &[u8]) -> anyhow::Result<()> {
        let target = self.folder.join(name);
        if fs::read(&target).is_ok_and(|present| present == contents) {
            return Ok(());
        }
        self.stage(target, |file| file.write_all(contents))
    }

    /// Stages `results.json`. The other files can be made again, so only this one is synced.
    pub fn put_results(&mut self, results: &Results) -> anyhow::Result<()> {
        self.stage(self.folder.join(RESULTS_FILE), |file| {
            let mut writer = BufWriter::with_capacity(1 << 16, &*file);
            serde_json::to_writer_pretty(&mut writer, results)?;
            writer.write_all(b"\n")?;
            writer.flush()?;
            file.sync_data()
        })
    }

    fn stage(
        &mut self,
        target: PathBuf,
        write: impl FnOnce(&mut fs::File) -> std::io::Result<()>,
    ) -> anyhow::Result<()> {
        let staged =
            fs::File::create(self.staging_path(self.staged.len())).and_then(|mut file| write(&mut file));
        staged.with_context(|| format!("cannot write {}", text::path(&target)))?;
        self.staged.push(target);
        Ok(())
    }

    /// Copies these files, as they are now, to a new folder under `replaced/`, which it returns.
    pub fn keep_copies(&self, names: impl IntoIterator<Item = PathBuf>) -> anyhow::Result<PathBuf> {
        let numbered = |number: u32| self.folder.join("replaced").join(number.to_string());
        let kept =
            (1..).map(numbered).find(|folder| !folder.exists()).context("too many replaced results")?;
        for name in names.into_iter().filter(|name| self.folder.join(name).is_file()) {
            let copy = kept.join(&name);
            let copied = fs::create_dir_all(copy.parent().unwrap_or(&kept))
                .and_then(|()| fs::copy(self.folder.join(name), &copy));
            copied.with_context(|| format!("cannot write {}", text::path(&copy)))?;
        }
        Ok(kept)
    }

    /// Moves the staged files into place, then removes `outdated` ones.
    pub fn commit(self, outdated: impl IntoIterator<Item = PathBuf>) -> anyhow::Result<()> {
        for (index, target) in self.staged.iter().enumerate() {
            let moved = fs::create_dir_all(target.parent().unwrap_or(&self.folder))
                .and_then(|()| fs::rename(self.staging_path(index), target));
            moved.with_context(|| format!("cannot replace {}", text::path(target)))?;
        }
        for name in outdated {
            let _ = fs::remove_file(self.folder.join(name));
        }
        Ok(())
    }

    fn staging_path(&self, index: usize) -> PathBuf {
        self.folder.join(STAGING).join(index.to_string())
    }
}

impl Drop for Update {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(self.folder.join(STAGING));
    }
}
