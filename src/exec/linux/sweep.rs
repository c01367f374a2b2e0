//! The world-writable folders, where a spare uid cannot be kept from leaving files.

use std::ffi::OsString;
use std::fs::{self, Metadata};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::exec::scratch;

/// How deep the search goes. A sweep follows open folders inside open folders to any depth.
const SEARCH_DEPTH: usize = 4;
const NOT_SEARCHED: [&str; 3] = ["/proc", "/sys", "/usr"];

/// File times may lag the clock by this much.
const CLOCK_SLACK: Duration = Duration::from_secs(2);

/// Open to writing and entering by anyone.
fn is_open(folder: &Metadata) -> bool {
    folder.is_dir() && folder.mode() & 0o003 == 0o003
}

pub fn find_open_folders() -> Vec<OsString> {
    let can_enter = |entry: &walkdir::DirEntry| {
        entry.file_type().is_dir()
            && !NOT_SEARCHED.iter().any(|skipped| entry.path() == Path::new(skipped))
            && entry.path().metadata().is_ok_and(|folder| folder.mode() & 0o001 != 0)
    };
    let folders =
        walkdir::WalkDir::new("/").max_depth(SEARCH_DEPTH).into_iter().filter_entry(can_enter).flatten();
    let open = folders.filter(|entry| entry.path().metadata().is_ok_and(|folder| is_open(&folder)));
    open.map(|entry| entry.into_path().into()).collect()
}

pub struct OpenFolders {
    pub uid: u32,
    folders: Vec<PathBuf>,
    /// A folder that has not changed since then holds nothing of the uid's.
    clean_since: SystemTime,
}

impl OpenFolders {
    pub fn new(uid: u32, folders: &[OsString]) -> Self {
        Self { uid, folders: folders.iter().map(Into::into).collect(), clean_since: SystemTime::UNIX_EPOCH }
    }

    pub fn contain(&self, path: &Path) -> bool {
        self.folders.iter().any(|folder| path.starts_with(folder))
    }

    pub fn planted_bytes(&self, budget: u64) -> u64 {
        let weigh = |(path, metadata): (PathBuf, Metadata)| match metadata.is_dir() {
            true => scratch::survey(&path, budget)
                .map_or(0, |inside| inside.bytes.max(scratch::weight(&metadata))),
            false => scratch::weight(&metadata),
        };
        self.planted().into_iter().map(weigh).fold(0, u64::saturating_add)
    }

    /// The caller must be acting as the uid, so that no link can lead it to anyone else's files.
    pub fn sweep(&mut self) -> io::Result<()> {
        let started = SystemTime::now();
        for (path, metadata) in self.planted() {
            if metadata.is_dir() { scratch::erase(&path) } else { fs::remove_file(path) }?;
        }
        self.clean_since = started - CLOCK_SLACK;
        Ok(())
    }

    fn planted(&self) -> Vec<(PathBuf, Metadata)> {
        let changed = |folder: &&PathBuf| {
            folder.metadata().and_then(|folder| folder.modified()).is_ok_and(|time| time >= self.clean_since)
        };
        let mut pending: Vec<PathBuf> = self.folders.iter().filter(changed).cloned().collect();
        let mut planted = Vec::new();
        while let Some(folder) = pending.pop() {
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                match entry.metadata() {
                    Ok(metadata) if metadata.uid() == self.uid => planted.push((entry.path(), metadata)),
                    Ok(inner) if is_open(&inner) && !self.folders.contains(&entry.path()) => {
                        pending.push(entry.path())
                    }
                    _ => {}
                }
            }
        }
        planted
    }
}
