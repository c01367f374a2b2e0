//! Reads one submission into memory, opening the archives in it, within fixed limits.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::archive::{self, Format};
use super::entry::Contents;
use super::tree::{Blob, Item, Kind, MAX_LISTED, Member};
use super::{clutter, names};
use crate::fault::{Fault, OrFault};
use crate::files::File;
use crate::results::Finding;
use crate::text;

const MAX_BYTES: u64 = 200 << 20;
const MAX_FILES: usize = 10_000;
const MAX_NESTING: usize = 3;
/// Room for the headers of an archive whose contents are just within the limit.
const MAX_ARCHIVE_BYTES: u64 = MAX_BYTES + (16 << 20);
const MAX_LINK_HOPS: usize = 8;
/// Folders that an instructor's commands may name, so they never count as wrappers.
const CODE_FOLDERS: &[&str] = &["src", "lib", "bin"];

/// What becomes of a folder around everything. One inside an archive is always removed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wrapper {
    Remove,
    /// Editors and CI annotations need the path as it is on disk.
    Keep,
}

/// Reads the parts of one submission.
pub fn read(parts: &[Item], skip: &[PathBuf], wrapper: Wrapper) -> Result<Contents, Fault> {
    let mut members = Vec::new();
    for part in parts {
        members.extend(part.members(skip).or_fault("cannot list the submission")?);
    }
    let mut unpacker = Unpacker::new();
    let mut contents = unpacker.unpack(members, 0)?;
    if wrapper == Wrapper::Remove {
        remove_wrapper(&mut contents);
    }
    if !unpacker.left_out.is_empty() {
        let message = format!(
            "Only ordinary files inside the submission are read, which leaves out {}.",
            some_of(&unpacker.left_out)
        );
        if !contents.files.iter().any(|file| file.executable || names::is_program(&file.path)) {
            return Err(Fault(message));
        }
        contents.findings.push(Finding::note("left-out", message).for_review());
    }
    contents.files.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(contents)
}

/// The files of a folder that staff keep, as they are: no archive is opened and no wrapper removed.
pub fn read_folder(path: &Path) -> anyhow::Result<Vec<File>> {
    let members = Item::on_disk(&path.canonicalize()?)?.renamed("").members(&[])?;
    let mut unpacker = Unpacker::new();
    let found = unpacker.select(members, &mut Vec::new())?;
    anyhow::ensure!(unpacker.left_out.is_empty(), "{} must be ordinary files", some_of(&unpacker.left_out));
    Ok(found.iter().map(|file| unpacker.read(file)).collect::<Result<_, _>>()?)
}

/// An ordinary file that has not been read yet.
#[derive(Clone)]
struct Found {
    path: String,
    size: u64,
    blob: Blob,
    executable: bool,
}

/// Holds what is left of the limits.
struct Unpacker {
    bytes: u64,
    files: usize,
    /// Spent on archives themselves and all that they list, so that clutter cannot cost unbounded time.
    archive_bytes: u64,
    left_out: Vec<String>,
}

impl Unpacker {
    fn new() -> Self {
        let archive_bytes = 2 * MAX_NESTING as u64 * MAX_ARCHIVE_BYTES;
        Self { bytes: MAX_BYTES, files: MAX_FILES, archive_bytes, left_out: Vec::new() }
    }

    /// Reads the members of a folder or archive that lies inside `nesting` archives.
    fn unpack(&mut self, members: Vec<Member>, nesting: usize) -> Result<Contents, Fault> {
        let mut contents = Contents::default();
        let found = self.select(members, &mut contents.findings)?;
        let (mut archives, loose): (Vec<_>, Vec<_>) =
            found.into_iter().partition(|file| names::archive_stem(&file.path).is_some());
        if loose.iter().fold(0, |total, file| file.size.saturating_add(total)) > self.bytes {
            return Err(too_large());
        }
        for found in loose {
            let file = self.read(&found)?;
            if file.extension().is_none() && Format::of(&file.bytes).is_some() {
                self.bytes += file.bytes.len() as u64;
                archives.push(Found { blob: Blob::Memory(file.bytes), ..found });
            } else {
                contents.files.push(file);
            }
        }
        self.add_archives(&archives, nesting, &mut contents)?;
        Ok(contents)
    }

    /// The ordinary files among `members`, under safe and distinct paths.
    fn select(&mut self, mut members: Vec<Member>, findings: &mut Vec<Finding>) -> Result<Vec<Found>, Fault> {
        if members.len() > MAX_LISTED {
            return Err(too_many());
        }
        members.retain_mut(|member| match names::enclosed(&member.path) {
            _ if matches!(member.kind, Kind::Folder) => false,
            Some(path) if !path.is_empty() => {
                member.path = path;
                true
            }
            _ => {
                self.left_out.push(member.path.clone());
                false
            }
        });
        clutter::remove(&mut members);
        self.files = self.files.checked_sub(members.len()).ok_or_else(too_many)?;

        let mut by_path = BTreeMap::new();
        let replaced = members.iter().filter_map(|member| by_path.insert(member.path.as_str(), member));
        let repeated: Vec<String> = replaced.map(|member| member.path.clone()).collect();
        if !repeated.is_empty() {
            findings.push(repeated_names(&some_of(&repeated)));
        }
        let mut found = Vec::new();
        for &path in by_path.keys() {
            let as_folder = format!("{path}/");
            let mut below = by_path.range(as_folder.as_str()..);
            let is_also_folder = below.next().is_some_and(|(next, _)| next.starts_with(&as_folder));
            match follow(path, &by_path) {
                Some(file) if !is_also_folder => found.push(file),
                _ => self.left_out.push(path.into()),
            }
        }
        Ok(found)
    }

    fn read(&mut self, found: &Found) -> Result<File, Fault> {
        let bytes = found.blob.read(self.bytes).map_err(|error| {
            if error.kind() == io::ErrorKind::FileTooLarge {
                self.bytes = 0;
            }
            unreadable(&found.path, &error)
        })?;
        self.bytes -= bytes.len() as u64;
        // Platforms and Windows lose the mode.
        let executable = found.executable || bytes.starts_with(b"#!") || bytes.starts_with(b"\x7fELF");
        Ok(File { path: found.path.clone(), bytes, executable })
    }

    fn open(&mut self, archive: &Found, nesting: usize) -> Result<Contents, Fault> {
        let name = text::visible(&archive.path);
        if nesting == MAX_NESTING {
            return Err(Fault(format!("{name} is nested too deeply: the limit is {MAX_NESTING} archives")));
        }
        let limit = MAX_ARCHIVE_BYTES.min(self.archive_bytes);
        if archive.size > limit {
            return Err(too_large());
        }
        let listed = archive.blob.read(limit).and_then(|bytes| {
            self.archive_bytes -= bytes.len() as u64;
            archive::list(names::split(&archive.path).1, bytes, limit)
        });
        let unpacked = |member: &Member| match &member.kind {
            Kind::File { blob: Blob::Memory(bytes), .. } => bytes.len() as u64,
            _ => 512,
        };
        let spent = match &listed {
            Ok(listing) => listing.members.iter().map(unpacked).sum(),
            // A failure may have come after any amount of work.
            Err(_) => archive.size.saturating_mul(1000).min(limit),
        };
        self.archive_bytes = self.archive_bytes.saturating_sub(spent);
        let listing = listed.map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => too_large(),
            _ => Fault(format!("{}; hand in a new .zip or .tar.gz", unreadable(&archive.path, &error))),
        })?;
        let mut contents = self.unpack(listing.members, nesting + 1).or_fault(format_args!("in {name}"))?;
        remove_wrapper(&mut contents);
        if listing.hides_duplicates {
            contents.findings.push(repeated_names(&format!("A name in {name}")));
        }
        Ok(contents)
    }

    /// Adds what the archives hold, without letting an old copy displace the source beside it.
    fn add_archives(
        &mut self,
        archives: &[Found],
        nesting: usize,
        contents: &mut Contents,
    ) -> Result<(), Fault> {
        let loose: Vec<String> = programs(&contents.files).map(str::to_owned).collect();
        let mut failures = Vec::new();
        let mut added = Vec::new();
        for archive in archives {
            let name = text::visible(&archive.path);
            let left_out = self.left_out.len();
            match self.open(archive, nesting) {
                Err(fault) => failures.push(fault),
                Ok(inner) if !loose.is_empty() && programs(&inner.files).next().is_none() => {
                    // Data, which the program may want to open itself.
                    contents.files.extend(self.read(archive).ok());
                }
                Ok(inner)
                    if programs(&inner.files).any(|packed| loose.iter().any(|own| alike(own, packed))) =>
                {
                    self.left_out.truncate(left_out);
                    let message = format!("{name} was not graded: it holds a copy of the source beside it.");
                    let review = programs(&inner.files).any(|packed| !loose.contains(&packed.to_owned()));
                    contents.findings.push(Finding { review, ..Finding::note("archive-ignored", message) });
                }
                Ok(inner) => added.push((archive, inner)),
            }
        }

        let with_source = added.iter().filter(|(_, inner)| programs(&inner.files).next().is_some()).count();
        let places = with_source + usize::from(!loose.is_empty());
        if places == 0 && !failures.is_empty() {
            return Err(failures.swap_remove(0));
        }
        let unopened =
            |fault| Finding::note("archive-ignored", format!("Graded without an archive: {fault}."));
        contents.findings.extend(failures.into_iter().take(5).map(|fault| unopened(fault).for_review()));

        let alone = added.len() == 1;
        for (archive, inner) in added {
            let has_source = programs(&inner.files).next().is_some();
            let beside = names::split(&archive.path).0;
            let in_place =
                places <= 1 && (alone || has_source) && !clashes(beside, &inner.files, &contents.files);
            let folder = if in_place { beside } else { &archive.path };
            if places > 1 && has_source {
                let message = format!("{} is one of several places that hold source.", text::visible(folder));
                contents.findings.push(Finding::note("several-archives", message).for_review());
            }
            contents.findings.extend(inner.findings);
            let moved =
                inner.files.into_iter().map(|file| File { path: names::join(folder, &file.path), ..file });
            contents.files.extend(moved);
        }
        Ok(())
    }
}

/// The file at `path`. Links are resolved among the members alone, so none can reach outside.
fn follow(path: &str, members: &BTreeMap<&str, &Member>) -> Option<Found> {
    let mut member = members[path];
    for _ in 0..MAX_LINK_HOPS {
        match &member.kind {
            Kind::File { blob, executable } => {
                return Some(Found {
                    path: path.into(),
                    size: member.size,
                    blob: blob.clone(),
                    executable: *executable,
                });
            }
            Kind::Link(target) => {
                let target =
                    names::from_bytes(&target.read(4096).ok().filter(|path| !path.starts_with(b"/"))?);
                let mut parts: Vec<&str> = member.path.split('/').collect();
                parts.pop();
                for part in target.split('/') {
                    match part {
                        ".." => _ = parts.pop()?,
                        _ => parts.push(part),
                    }
                }
                member = members.get(names::enclosed(&parts.join("/"))?.as_str())?;
            }
            Kind::Folder | Kind::Special => break,
        }
    }
    None
}

/// The names of the source files.
fn programs(files: &[File]) -> impl Iterator<Item = &str> {
    files.iter().map(File::name).filter(|name| names::is_program(name))
}

/// Whether two names start with the same word, as `maze.cpp`, `Maze-1.cpp` and `maze old.cpp` do.
fn alike(a: &str, b: &str) -> bool {
    let word =
        |name| str::chars(name).take_while(|letter| letter.is_alphabetic()).flat_map(char::to_lowercase);
    word(a).eq(word(b))
}

/// Whether putting `files` in `folder` would use a name that is taken there.
fn clashes(folder: &str, files: &[File], existing: &[File]) -> bool {
    let top = |path: &str| path.split('/').next().map(str::to_lowercase);
    let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
    let taken: HashSet<_> =
        existing.iter().filter_map(|file| top(file.path.strip_prefix(&prefix)?)).collect();
    files.iter().filter_map(|file| top(&file.path)).any(|name| taken.contains(&name))
}

fn remove_wrapper(contents: &mut Contents) {
    let Some(first) = contents.files.first() else { return };
    let mut wrapper = String::new();
    for part in first.folder().split('/').take_while(|part| !part.is_empty() && !CODE_FOLDERS.contains(part))
    {
        let deeper = format!("{wrapper}{part}/");
        if !contents.files.iter().all(|file| file.path.starts_with(&deeper))
            || contents.files.iter().any(|file| shows_python_package(file, &deeper, part))
        {
            break;
        }
        wrapper = deeper;
    }
    if !wrapper.is_empty() {
        for file in &mut contents.files {
            file.path.drain(..wrapper.len());
        }
        let message = format!("The files were taken from the folder {}.", text::visible(wrapper));
        contents.findings.push(Finding::note("wrapper-folder", message));
    }
}

/// Whether `folder`, called `name`, is a package, whose imports would break without it.
fn shows_python_package(file: &File, folder: &str, name: &str) -> bool {
    let imports = [format!("from {name}."), format!("from {name} import"), format!("import {name}.")];
    matches!(file.path.strip_prefix(folder), Some("__init__.py" | "__main__.py"))
        || (file.extension() == Some("py") && imports.iter().any(|import| file.bytes.contains_str(import)))
}

fn some_of(paths: &[String]) -> String {
    const SHOWN: usize = 5;
    let more = (paths.len() > SHOWN).then(|| format!("{} more", paths.len() - SHOWN));
    text::list(paths.iter().take(SHOWN).map(|path| text::snippet(path, 80)).chain(more))
}

fn repeated_names(which: &str) -> Finding {
    Finding::note("repeated-name", format!("{which} occurs more than once; the last copy was used."))
        .for_review()
}

fn unreadable(path: &str, error: &io::Error) -> Fault {
    match error.kind() {
        io::ErrorKind::FileTooLarge => too_large(),
        _ => Fault(format!("cannot read {}: {}", text::visible(path), text::snippet(error.to_string(), 200))),
    }
}

fn too_large() -> Fault {
    Fault(format!("the submission unpacks to over {} MiB; hand in only the source", MAX_BYTES >> 20))
}

fn too_many() -> Fault {
    Fault(format!("the submission holds over {MAX_FILES} files; hand in only the source"))
}
