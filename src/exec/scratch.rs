//! Filling, measuring, reading back and emptying the folder that a program works in.

use std::fs::{self, Metadata};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf};

use super::{Collect, Ending, Limit, Limits};
use crate::files::File;

/// Every entry counts as a whole number of these, and at least one.
const BLOCK: u64 = 4096;

/// Deeper or longer paths than these count as a full folder.
const MAX_DEPTH: usize = 64;
const MAX_PATH_BYTES: usize = 3000;

pub fn fill(folder: &Path, files: &[File]) -> io::Result<()> {
    for file in files {
        if !Path::new(&file.path).components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(io::Error::other(format!("{:?} is not a plain relative path", file.path)));
        }
        if !file.folder().is_empty() {
            fs::create_dir_all(folder.join(file.folder()))?;
        }
        let mut options = fs::File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, if file.executable { 0o700 } else { 0o600 });
        options
            .write(true)
            .create(true)
            .truncate(true)
            .open(folder.join(&file.path))?
            .write_all(&file.bytes)?;
    }
    Ok(())
}

/// What one file or folder counts towards the disk limit. A sparse file counts in full.
pub fn weight(metadata: &Metadata) -> u64 {
    weight_of_length(if metadata.is_file() { metadata.len() } else { 0 })
}

pub fn weight_of_length(bytes: u64) -> u64 {
    bytes.div_ceil(BLOCK).max(1) * BLOCK
}

/// Everything in a folder, as far as a budget of bytes allowed looking.
pub struct Contents {
    entries: Vec<(PathBuf, Metadata)>,
    /// `u64::MAX` if part of the folder is out of sight.
    pub bytes: u64,
}

/// Lists `folder` without following links. A live program may be changing it.
pub fn survey(folder: &Path, budget: u64) -> io::Result<Contents> {
    let mut contents = Contents { entries: Vec::new(), bytes: 0 };
    match contents.add(folder, 0, budget) {
        Err(error) if error.kind() == ErrorKind::PermissionDenied => contents.bytes = u64::MAX,
        result => result?,
    }
    Ok(contents)
}

impl Contents {
    fn add(&mut self, folder: &Path, depth: usize, budget: u64) -> io::Result<()> {
        let Some(listing) = unless_gone(fs::read_dir(folder))? else { return Ok(()) };
        for entry in listing {
            let Some(entry) = unless_gone(entry)? else { break };
            let Some(metadata) = unless_gone(entry.metadata())? else { continue };
            let path = entry.path();
            self.bytes = self.bytes.saturating_add(weight(&metadata));
            if depth > MAX_DEPTH || path.as_os_str().len() > MAX_PATH_BYTES {
                self.bytes = u64::MAX;
            } else if metadata.is_dir() {
                self.add(&path, depth + 1, budget)?;
            }
            self.entries.push((path, metadata));
            if self.bytes > budget || self.bytes == u64::MAX {
                break;
            }
        }
        Ok(())
    }

    /// Reads the wanted files of a finished run, or says how the run broke the rules.
    pub fn collect(
        &self,
        folder: &Path,
        wanted: Collect<'_>,
        limits: &Limits,
    ) -> io::Result<Result<Vec<File>, Ending>> {
        if let Collect::Named(names) = wanted
            && self.bytes > limits.output
            && output_too_long(folder, names, limits)
        {
            return Ok(Err(Ending::Exceeded(Limit::Output)));
        }
        if self.bytes > limits.disk {
            return Ok(Err(Ending::Exceeded(Limit::Disk)));
        }
        let mut files = Vec::new();
        match wanted {
            Collect::Named(names) => {
                for name in names {
                    let wanted = folder.join(name);
                    match self.entries.iter().find(|(path, _)| *path == wanted) {
                        Some((path, metadata)) if is_plain(metadata) => {
                            files.push(read(name, path, metadata)?)
                        }
                        Some(_) => return Ok(Err(Ending::IrregularFile((*name).to_owned()))),
                        None => {}
                    }
                }
            }
            Collect::Everything => {
                for (path, metadata) in self.entries.iter().filter(|(_, metadata)| metadata.is_file()) {
                    let parts = path.iter().skip(folder.iter().count()).map(|part| part.to_string_lossy());
                    files.push(read(&parts.collect::<Vec<_>>().join("/"), path, metadata)?);
                }
                files.sort_by(|a, b| a.path.cmp(&b.path));
            }
        }
        Ok(Ok(files))
    }

    /// Empties the surveyed folder, and leaves the folder itself.
    pub fn clear(&self, folder: &Path, budget: u64) -> io::Result<()> {
        let complete = self.bytes <= budget && self.bytes != u64::MAX;
        // Entries come before the folder that holds them.
        let remove = |(path, metadata): &(PathBuf, Metadata)| {
            if metadata.is_dir() { fs::remove_dir(path) } else { fs::remove_file(path) }.is_ok()
        };
        if complete && self.entries.iter().all(remove) { Ok(()) } else { empty(folder) }
    }
}

pub fn output_too_long(folder: &Path, names: &[impl AsRef<Path>], limits: &Limits) -> bool {
    let too_long = |file: Metadata| file.is_file() && file.len() > limits.output;
    names.iter().any(|name| fs::symlink_metadata(folder.join(name)).is_ok_and(too_long))
}

/// A second name could be a link to a file that the program itself may not read.
fn is_plain(metadata: &Metadata) -> bool {
    #[cfg(unix)]
    return metadata.is_file() && std::os::unix::fs::MetadataExt::nlink(metadata) == 1;
    #[cfg(windows)]
    return metadata.is_file();
}

fn read(name: &str, path: &Path, metadata: &Metadata) -> io::Result<File> {
    let mut file = fs::File::open(path).or_else(|_| unlock(path).and_then(|()| fs::File::open(path)))?;
    let mut bytes = vec![0; metadata.len() as usize];
    file.read_exact(&mut bytes)?;
    #[cfg(unix)]
    let executable = std::os::unix::fs::MetadataExt::mode(metadata) & 0o100 != 0;
    #[cfg(windows)]
    let executable = name.ends_with(".exe");
    Ok(File { executable, ..File::new(name, bytes) })
}

/// Removes a folder, however deep and whatever its permissions.
pub fn erase(folder: &Path) -> io::Result<()> {
    if empty(folder).is_err() {
        unlock(folder)?;
        empty(folder)?;
    }
    fs::remove_dir(folder)
}

/// Moves nested folders up a level in place of descending, so depth costs neither stack nor path.
fn empty(folder: &Path) -> io::Result<()> {
    let mut hoisted = 0u64..;
    loop {
        let entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
        if entries.is_empty() {
            return Ok(());
        }
        for entry in entries {
            let path = entry.path();
            if !entry.file_type()?.is_dir() {
                fs::remove_file(path)?;
                continue;
            }
            unlock(&path)?;
            for inner in fs::read_dir(&path)? {
                let inner = inner?;
                if inner.file_type()?.is_dir() {
                    let mut names = hoisted.by_ref().map(|number| folder.join(number.to_string()));
                    let free = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
                    unlock(&inner.path())?;
                    fs::rename(inner.path(), free)?;
                } else {
                    fs::remove_file(inner.path())?;
                }
            }
            fs::remove_dir(path)?;
        }
    }
}

/// Gives the owner back every permission that a program may have left out.
fn unlock(path: &Path) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    return super::linux::seccomp::chmod(path, 0o700);
    #[cfg(all(unix, not(target_os = "linux")))]
    return fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700));
    #[cfg(windows)]
    return fs::metadata(path).map(drop);
}

/// `None` if the program removed or replaced the entry while we were looking.
fn unless_gone<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    #[cfg(unix)]
    if result.as_ref().is_err_and(|error| error.raw_os_error() == Some(libc::ELOOP)) {
        return Ok(None);
    }
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        result => result.map(Some),
    }
}
