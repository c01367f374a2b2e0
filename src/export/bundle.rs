//! The files of one export, and writing them without replacing anything.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::config::Course;
use crate::files::File;
use crate::text;

/// Files by their paths, which are relative and separated by `/`.
#[derive(Default)]
pub struct Bundle(BTreeMap<String, Content>);

enum Content {
    Held(File),
    /// Read only while it is written, since cases can be large.
    OnDisk(PathBuf),
}

impl Bundle {
    /// Adds `file` under `folder`, which is empty or ends in `/`.
    pub fn add(&mut self, folder: &str, file: File) {
        self.0.insert(format!("{folder}{}", file.path), Content::Held(file));
    }

    pub fn copy(&mut self, path: String, source: PathBuf) {
        self.0.insert(path, Content::OnDisk(source));
    }

    fn write_folder(&self, folder: &Path) -> anyhow::Result<()> {
        fs::create_dir_all(folder)?;
        // Staged, so that a failure leaves nothing that looks like a whole export.
        let stage = tempfile::tempdir_in(folder)?;
        for (path, content) in &self.0 {
            let path = stage.path().join(path);
            fs::create_dir_all(path.parent().unwrap_or(stage.path()))?;
            let mut options = fs::File::options();
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, content.mode());
            io::copy(&mut content.open()?, &mut options.write(true).create_new(true).open(path)?)?;
        }
        for entry in fs::read_dir(stage.path())?.collect::<io::Result<Vec<_>>>()? {
            fs::rename(entry.path(), folder.join(entry.file_name()))?;
        }
        Ok(())
    }

    fn write_zip(&self, path: &Path) -> anyhow::Result<()> {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        let mut stage = tempfile::NamedTempFile::new_in(folder)?;
        let mut zip = ZipWriter::new(BufWriter::new(&mut stage));
        for (path, content) in &self.0 {
            let options = SimpleFileOptions::default().system(zip::System::Unix);
            zip.start_file(path, options.unix_permissions(content.mode()))?;
            io::copy(&mut content.open()?, &mut zip)?;
        }
        zip.finish()?.flush()?;
        stage.persist_noclobber(path)?;
        Ok(())
    }
}

impl Content {
    fn open(&self) -> anyhow::Result<Box<dyn Read + '_>> {
        Ok(match self {
            Self::Held(file) => Box::new(&*file.bytes),
            Self::OnDisk(path) => {
                Box::new(fs::File::open(path).with_context(|| format!("cannot read {}", text::path(path)))?)
            }
        })
    }

    fn mode(&self) -> u32 {
        if matches!(self, Self::Held(file) if file.executable) { 0o755 } else { 0o644 }
    }
}

/// A place that was found free for an export.
pub enum Destination {
    Folder(PathBuf),
    Zip(PathBuf),
}

impl Destination {
    /// A new or empty folder.
    pub fn folder(path: &Path, course: &Course) -> anyhow::Result<Self> {
        let is_empty = || path.read_dir().is_ok_and(|mut entries| entries.next().is_none());
        ensure!(
            path.symlink_metadata().is_err() || is_empty(),
            "{} already exists; name a new or empty folder",
            text::path(path)
        );
        outside(path, course).map(Self::Folder)
    }

    /// A new file.
    pub fn zip(path: &Path, course: &Course) -> anyhow::Result<Self> {
        let shown = text::path(path);
        ensure!(!path.is_dir(), "{shown} is a folder; name the zip to write, such as autograder.zip");
        ensure!(path.symlink_metadata().is_err(), "{shown} already exists; remove it, or name a new file");
        outside(path, course).map(Self::Zip)
    }

    pub fn write(&self, bundle: &Bundle) -> anyhow::Result<()> {
        let (written, path) = match self {
            Self::Folder(path) => (bundle.write_folder(path), path),
            Self::Zip(path) => (bundle.write_zip(path), path),
        };
        written.with_context(|| format!("cannot write {}", text::path(path)))
    }
}

/// An export inside one of the course's folders would later be taken for cases or for a student.
fn outside(path: &Path, course: &Course) -> anyhow::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let real = path.ancestors().find_map(|existing| existing.canonicalize().ok()).unwrap_or_default();
    let mut folders = course.paths().into_iter().filter(|(_, folder)| !course.folder.starts_with(folder));
    if let Some((key, _)) = folders.find(|(_, folder)| real.starts_with(folder)) {
        bail!("{} is inside the course's `{key}` folder; export to somewhere else", text::path(&path));
    }
    Ok(path)
}
