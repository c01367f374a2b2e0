//! One view of files, whether they lie on disk or in an archive. Listing reads no contents.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::archive::Zip;
use super::{clutter, names};

/// The most names that are looked at in one submission, clutter included.
pub const MAX_LISTED: usize = 200_000;

/// Contents that have not been read yet.
#[derive(Clone)]
pub enum Blob {
    Disk(PathBuf),
    Zipped(Arc<Zip>, usize),
    Memory(Arc<[u8]>),
    Deflated(Arc<[u8]>),
}

impl Blob {
    /// Fails with [`io::ErrorKind::FileTooLarge`] past `limit` real bytes, whatever size was declared.
    pub fn read(&self, limit: u64) -> io::Result<Arc<[u8]>> {
        match self {
            Self::Disk(path) => read_limited(fs::File::open(path)?, limit),
            Self::Zipped(zip, index) => zip.read(*index, limit),
            Self::Memory(bytes) if bytes.len() as u64 > limit => Err(io::ErrorKind::FileTooLarge.into()),
            Self::Memory(bytes) => Ok(bytes.clone()),
            Self::Deflated(bytes) => read_limited(flate2::bufread::DeflateDecoder::new(&bytes[..]), limit),
        }
    }
}

pub fn read_limited(reader: impl Read, limit: u64) -> io::Result<Arc<[u8]>> {
    let mut bytes = Vec::new();
    if reader.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(bytes.into())
}

/// Something in a folder or archive, at any depth.
#[derive(Clone)]
pub struct Member {
    /// As it was written, so it may lead outside.
    pub path: String,
    /// As declared, so it may be a lie.
    pub size: u64,
    pub kind: Kind,
}

#[derive(Clone)]
pub enum Kind {
    File {
        blob: Blob,
        executable: bool,
    },
    /// Holds the path that it points to.
    Link(Blob),
    Folder,
    /// A pipe, socket or device, which is never opened.
    Special,
}

impl Kind {
    pub fn link_to(target: &[u8]) -> Self {
        Self::Link(Blob::Memory(target.into()))
    }
}

/// A file or folder with its name.
#[derive(Clone)]
pub struct Item {
    pub name: String,
    pub node: Node,
}

#[derive(Clone)]
pub enum Node {
    DiskFolder(PathBuf),
    PackedFolder(Vec<Member>),
    Leaf { size: u64, kind: Kind },
}

impl Item {
    /// What lies at `path`. A link is not followed.
    pub fn on_disk(path: &Path) -> io::Result<Self> {
        let metadata = fs::symlink_metadata(path)?;
        let name = names::from_bytes(path.file_name().unwrap_or_default().as_encoded_bytes());
        if metadata.is_dir() {
            return Ok(Self { name, node: Node::DiskFolder(path.into()) });
        }
        let kind = if metadata.is_file() {
            Kind::File { blob: Blob::Disk(path.into()), executable: is_executable(&metadata) }
        } else if metadata.is_symlink() {
            Kind::link_to(fs::read_link(path)?.as_os_str().as_encoded_bytes())
        } else {
            Kind::Special
        };
        Ok(Self { name, node: Node::Leaf { size: metadata.len(), kind } })
    }

    pub fn renamed(&self, name: &str) -> Self {
        Self { name: name.into(), node: self.node.clone() }
    }

    pub fn is_folder(&self) -> bool {
        !matches!(self.node, Node::Leaf { .. })
    }

    pub fn blob(&self) -> Option<&Blob> {
        match &self.node {
            Node::Leaf { kind: Kind::File { blob, .. }, .. } => Some(blob),
            _ => None,
        }
    }

    pub fn disk_path(&self) -> Option<&Path> {
        match (&self.node, self.blob()) {
            (Node::DiskFolder(path), _) | (_, Some(Blob::Disk(path))) => Some(path),
            _ => None,
        }
    }

    /// Whether this folder has something called `name` directly inside it.
    pub fn holds(&self, name: &str) -> bool {
        match &self.node {
            Node::DiskFolder(path) => path.join(name).exists(),
            Node::PackedFolder(members) => members.iter().any(|member| first_part(&member.path).0 == name),
            Node::Leaf { .. } => false,
        }
    }

    /// What lies directly inside, in order of name.
    pub fn children(&self) -> io::Result<Vec<Self>> {
        match &self.node {
            Node::DiskFolder(path) => {
                let listing = WalkDir::new(path).min_depth(1).max_depth(1).sort_by_file_name();
                listing.into_iter().map(|found| Self::on_disk(found.map_err(without_path)?.path())).collect()
            }
            Node::PackedFolder(members) => Ok(top_level(members)),
            Node::Leaf { .. } => Ok(Vec::new()),
        }
    }

    /// Everything at or under this item, with paths that start with its name.
    pub fn members(&self, skip: &[PathBuf]) -> io::Result<Vec<Member>> {
        let mut members = match &self.node {
            Node::DiskFolder(path) => walk(path, skip)?,
            Node::PackedFolder(members) => members.clone(),
            Node::Leaf { size, kind } => {
                vec![Member { path: String::new(), size: *size, kind: kind.clone() }]
            }
        };
        for member in &mut members {
            member.path = names::join(&self.name, &member.path);
        }
        Ok(members)
    }
}

fn first_part(path: &str) -> (&str, &str) {
    let path = path.trim_start_matches("./");
    path.split_once(['/', '\\']).unwrap_or((path, ""))
}

fn top_level(members: &[Member]) -> Vec<Item> {
    let mut folders: BTreeMap<&str, Vec<Member>> = BTreeMap::new();
    let mut leaves = BTreeMap::new();
    for member in members {
        match (first_part(&member.path), &member.kind) {
            (("" | ".", ""), _) => {}
            ((name, ""), Kind::Folder) => _ = folders.entry(name).or_default(),
            ((name, ""), kind) => {
                _ = leaves.insert(name, Node::Leaf { size: member.size, kind: kind.clone() })
            }
            ((name, rest), _) => {
                folders.entry(name).or_default().push(Member { path: rest.into(), ..member.clone() })
            }
        }
    }
    let nodes = folders.into_iter().map(|(name, members)| (name, Node::PackedFolder(members))).chain(leaves);
    let mut items: Vec<Item> = nodes.map(|(name, node)| Item { name: name.into(), node }).collect();
    items.sort_by(|a, b| a.name.cmp(&b.name));
    items
}

fn walk(root: &Path, skip: &[PathBuf]) -> io::Result<Vec<Member>> {
    let wanted = |found: &walkdir::DirEntry| {
        let holds = |marker: &str| found.path().join(marker).is_file();
        let is_clutter = || clutter::is_tool_folder(&found.file_name().to_string_lossy(), holds);
        !(skip.iter().any(|path| path == found.path()) || (found.file_type().is_dir() && is_clutter()))
    };
    let mut members = Vec::new();
    let listing = WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter().filter_entry(wanted);
    for (index, found) in listing.enumerate() {
        if index == MAX_LISTED {
            return Err(io::Error::other(format!("it holds over {MAX_LISTED} files and folders")));
        }
        let found = found.map_err(without_path)?;
        if let Node::Leaf { size, mut kind } = Item::on_disk(found.path())?.node {
            // An absolute link that stays inside is as good as a relative one.
            if found.path_is_symlink()
                && let Ok(inside) = fs::read_link(found.path())?.strip_prefix(root)
            {
                let target = Path::new(&"../".repeat(found.depth() - 1)).join(inside);
                kind = Kind::link_to(target.as_os_str().as_encoded_bytes());
            }
            let path = names::from_bytes(found.relative_path().as_os_str().as_encoded_bytes());
            members.push(Member { path, size, kind });
        }
    }
    Ok(members)
}

/// Students read these errors, and have no use for the grader's folder names.
fn without_path(error: walkdir::Error) -> io::Error {
    error.io_error().map_or(io::ErrorKind::Other, io::Error::kind).into()
}

#[cfg(unix)]
fn is_executable(metadata: &fs::Metadata) -> bool {
    std::os::unix::fs::PermissionsExt::mode(&metadata.permissions()) & 0o111 != 0
}

#[cfg(not(unix))]
fn is_executable(_: &fs::Metadata) -> bool {
    false
}
