//! Works out what kind of folder or archive a class is, and splits it into submissions.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail};

use super::entry::Entry;
use super::platform::{self, Download};
use super::tree::{Blob, Item, Kind, Node};
use super::unpack::Wrapper;
use super::{archive, clutter, id, names};
use crate::fault::Fault;
use crate::results::{Handin, Platform, Student};
use crate::text;

/// How many folders or archives may wrap a class.
const MAX_WRAPPERS: usize = 8;
/// Names that show a folder to be one person's project.
const PROJECT_FILES: &[&str] = &["src", "makefile", "cmakelists.txt", "cargo.toml", "pom.xml"];

pub struct Class {
    pub layout: Layout,
    /// In order of id.
    pub entries: Vec<Entry>,
    /// Everything that was passed over, and why.
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Folder,
    GitClones,
    Download(Platform),
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Folder => f.write_str("folder"),
            Self::GitClones => f.write_str("folder of git clones"),
            Self::Download(platform) => write!(f, "{platform} download"),
        }
    }
}

/// Finds the submissions in a folder or archive. `skip` holds canonical paths that belong to the course.
pub fn discover(path: &Path, skip: &[PathBuf]) -> anyhow::Result<Class> {
    let (root, skip) = locate(path, skip)?;
    if !root.is_folder() && (root.blob().is_none() || names::is_program(&root.name)) {
        bail!("{} is not a folder or archive of submissions; `mazegrade check` grades one", path.display());
    }
    let reading = || format!("cannot read the submissions in {}", path.display());
    let mut level = Level::open(&root, &skip).with_context(reading)?;
    if let Node::DiskFolder(folder) = &root.node {
        level.follow_links(folder, &skip);
    }
    let mut class = match level.recognise(&skip, MAX_WRAPPERS).with_context(reading)? {
        Some(class) => class,
        None if root.is_folder() => level.plain(),
        // Packing a class folder puts that folder, and often its parents, in the archive.
        None => level.unwrapped(1, MAX_WRAPPERS)?.unwrap_or_else(|| level.plain()),
    };
    id::assign(&mut class.entries);
    for entry in &mut class.entries {
        entry.skip = skip.clone();
    }
    Ok(class)
}

/// The one submission that is this file, folder or archive. Files keep the paths that they have on disk.
pub fn single(path: &Path, skip: &[PathBuf]) -> anyhow::Result<Entry> {
    let (item, skip) = locate(path, skip)?;
    let mut entries = [Entry { skip, wrapper: Wrapper::Keep, ..plain_entry(&item, "") }];
    id::assign(&mut entries);
    let [entry] = entries;
    Ok(entry)
}

/// What the user's path leads to, and the course paths that could lie inside it.
fn locate(path: &Path, skip: &[PathBuf]) -> anyhow::Result<(Item, Arc<[PathBuf]>)> {
    let finding = || format!("cannot find {}", path.display());
    let real = path.canonicalize().with_context(finding)?;
    let mut item = Item::on_disk(&real).with_context(finding)?;
    if let Some(name) = path.file_name() {
        item.name = names::from_bytes(name.as_encoded_bytes());
    }
    Ok((item, skip.iter().filter(|course| !real.starts_with(course)).cloned().collect()))
}

/// What lies directly inside one folder or archive.
struct Level {
    name: String,
    items: Vec<Item>,
    notes: Vec<String>,
}

impl Level {
    fn open(item: &Item, skip: &[PathBuf]) -> anyhow::Result<Self> {
        let mut level = Self { name: names::stem(&item.name).into(), items: Vec::new(), notes: Vec::new() };
        let listing = match &item.node {
            Node::Leaf { kind: Kind::File { blob: Blob::Disk(path), .. }, .. } => {
                Some(archive::list_class(path)?)
            }
            Node::Leaf { size, kind: Kind::File { blob, .. } }
                if names::archive_stem(&item.name).is_some() =>
            {
                Some(archive::list_packed_class(&item.name, *size, blob)?)
            }
            _ => None,
        };
        let children = match listing {
            Some(listing) => {
                if listing.hides_duplicates {
                    level.notes.push("the archive holds a name twice; only the last copy was read".into());
                }
                Item { name: String::new(), node: Node::PackedFolder(listing.members) }.children()?
            }
            None => item.children()?,
        };
        for child in children.into_iter().filter(|child| !clutter::is_system_file(&child.name)) {
            if child.disk_path().is_some_and(|path| skip.iter().any(|course| course == path)) {
                level.notes.push(passed_over(&child, "it is part of the course"));
            } else if matches!(child.name.as_str(), "" | "..") {
                let paths = child.members(&[])?.into_iter().map(|member| text::visible(member.path));
                level
                    .notes
                    .extend(paths.map(|path| format!("passed over {path}: it leads outside the archive")));
            } else if child.name.starts_with('.') {
                level.notes.push(passed_over(&child, "it is hidden"));
            } else {
                level.items.push(child);
            }
        }
        Ok(level)
    }

    /// Only the instructor can put a link directly in the class folder, so those links are followed.
    fn follow_links(&mut self, folder: &Path, skip: &[PathBuf]) {
        for item in &mut self.items {
            if matches!(item.node, Node::Leaf { kind: Kind::Link(_), .. })
                && let Ok(target) = folder.join(&item.name).canonicalize()
                && !folder.starts_with(&target)
                && !skip.iter().any(|course| target.starts_with(course))
                && let Ok(found) = Item::on_disk(&target)
            {
                item.node = found.node;
            }
        }
    }

    fn candidates(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|item| why_not_a_submission(item).is_none())
    }

    fn only_item(&self) -> Option<&Item> {
        let mut candidates = self.candidates();
        candidates.next().filter(|_| candidates.next().is_none())
    }

    /// The class, if this level or the one thing in it is anything but a plain folder.
    fn recognise(&self, skip: &[PathBuf], wrappers: usize) -> anyhow::Result<Option<Class>> {
        let candidates: Vec<&Item> = self.candidates().collect();
        if let Some((platform, download)) = platform::recognise(&self.items, &candidates)? {
            return Ok(Some(self.class(Layout::Download(platform), download)));
        }
        if 2 * candidates.iter().filter(|item| item.holds(".git")).count() > candidates.len() {
            return Ok(Some(self.class(Layout::GitClones, Download::default())));
        }
        if wrappers == 0 {
            return Ok(None);
        }
        let Some(only) = self.only_item() else { return Ok(self.sections(skip)) };
        // What cannot be opened here is one student's submission, whose fault is reported with its grade.
        let Ok(inner) = Self::open(only, skip) else { return Ok(None) };
        // One student's folder may hold a clone, but not a class of them.
        let is_class = |class: &Class| class.layout != Layout::GitClones || class.entries.len() > 1;
        Ok(inner.recognise(skip, wrappers - 1)?.filter(is_class).map(|class| self.around(class)))
    }

    /// The class, if each thing here is the download of one of its sections.
    fn sections(&self, skip: &[PathBuf]) -> Option<Class> {
        let mut sections = self.candidates().map(|item| {
            // A tar would have to be unpacked to find out.
            let is_indexed = item.is_folder() || names::has_extension(&item.name, &["zip"]);
            let section = is_indexed.then(|| Self::open(item, skip))?.ok()?.recognise(skip, 0).ok()??;
            (matches!(section.layout, Layout::Download(_)) && section.entries.len() > 1).then_some(section)
        });
        let mut class = sections.next()??;
        for section in sections {
            let section = section?;
            class.entries.extend(section.entries);
            class.notes.extend(section.notes);
        }
        Some(self.around(class))
    }

    /// The plain class in this level's only folder, if that holds at least `least` submissions.
    fn unwrapped(&self, least: usize, wrappers: usize) -> anyhow::Result<Option<Class>> {
        let Some(only) = self.only_item().filter(|only| only.is_folder() && wrappers > 0) else {
            return Ok(None);
        };
        let inner = Self::open(only, &[])?;
        if inner.is_one_project() {
            return Ok(None);
        }
        let mut class = inner.unwrapped(2, wrappers - 1)?;
        if class.is_none() && inner.candidates().count() >= least {
            let note = format!("each entry of {}/ is taken as one submission", text::visible(&only.name));
            class.insert(inner.plain()).notes.push(note);
        }
        Ok(class.map(|class| self.around(class)))
    }

    fn is_one_project(&self) -> bool {
        self.items.iter().map(|item| item.name.to_lowercase()).any(|name| {
            PROJECT_FILES.contains(&name.as_str()) || names::is_header(&name) || names::stem(&name) == "main"
        })
    }

    fn plain(&self) -> Class {
        let mut class = self.class(Layout::Folder, Download::default());
        if self.is_one_project() {
            class.notes.push(
                "this looks like one student's project, which `mazegrade check` grades as a whole".into(),
            );
        }
        class
    }

    /// Adds what was passed over here to a class that was found further in.
    fn around(&self, mut class: Class) -> Class {
        class.notes.extend(self.class(Layout::Folder, Download::default()).notes);
        class
    }

    /// Adds to `download` every item that the platform did not claim.
    fn class(&self, layout: Layout, download: Download) -> Class {
        let mut class = Class { layout, entries: download.entries, notes: self.notes.clone() };
        // GitHub's bulk clone puts `SLUG-LOGIN` in `SLUG-submissions`.
        let slug = self.name.strip_suffix("submissions").filter(|slug| slug.ends_with('-'));
        let prefix = slug.filter(|_| layout == Layout::GitClones).unwrap_or_default();
        for item in self.items.iter().filter(|item| !download.claimed.contains(&item.name)) {
            if let Some(reason) = why_not_a_submission(item) {
                class.notes.push(passed_over(item, reason));
                continue;
            }
            if let Layout::Download(platform) = layout {
                let name = text::visible(&item.name);
                class
                    .notes
                    .push(format!("{name} is not named as {platform} names things; it is graded on its own"));
            }
            class.entries.push(plain_entry(item, prefix));
        }
        class
    }
}

fn why_not_a_submission(item: &Item) -> Option<&'static str> {
    let name = &item.name;
    match item.node {
        Node::Leaf { kind: Kind::Special, .. } => Some("it is not an ordinary file"),
        Node::Leaf { .. } if name.ends_with('~') => Some("it is an editor's backup"),
        Node::Leaf { .. }
            if names::is_document(name) || names::is_header(name) || clutter::is_object_file(name) =>
        {
            Some("it is not a program, folder or archive")
        }
        Node::Leaf { .. } if ["Makefile", "README", "LICENSE"].contains(&name.as_str()) => {
            Some("it is not a program")
        }
        _ if name == "__pycache__" => Some("Python made it"),
        _ => None,
    }
}

fn passed_over(item: &Item, reason: &str) -> String {
    format!("passed over {}: {reason}", text::visible(&item.name))
}

fn plain_entry(item: &Item, prefix: &str) -> Entry {
    let (name, part) = if item.is_folder() {
        (item.name.as_str(), item.renamed(""))
    } else {
        (names::stem(&item.name), item.clone())
    };
    let name = name.strip_prefix(prefix).unwrap_or(name);
    let parts = match item.node {
        Node::Leaf { kind: Kind::Link(_), .. } => {
            Err(Fault(format!("{} is a link that leads to no submission", text::visible(&item.name))))
        }
        _ => Ok(vec![part]),
    };
    let handin = Handin { members: vec![Student::named(name)], ..Handin::default() };
    Entry { longer_id: item.name.clone(), ..Entry::new(name, name, handin, parts) }
}
