//! Lists zip and tar archives. The first bytes decide the format, since extensions are often wrong.

use std::collections::HashMap;
use std::fs;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};
use std::path::Path;
use std::sync::Arc;

use flate2::Compression;
use flate2::bufread::{DeflateEncoder, MultiGzDecoder};
use tar::EntryType;
use zip::read::ZipArchiveMetadata;
use zip::{ZipArchive, ZipReadOptions};

use super::names;
use super::tree::{Blob, Kind, Member, read_limited};

/// A tar has no index, so a whole class in one is held in memory, compressed, up to this unpacked size.
const MAX_CLASS_TAR: u64 = 4 << 30;
/// A class inside another archive is held in memory as it is.
const MAX_PACKED_CLASS: u64 = 512 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Zip,
    Gzip,
    Tar,
    Unsupported(&'static str),
}

impl Format {
    pub fn of(bytes: &[u8]) -> Option<Self> {
        Some(match bytes {
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            [0x1f, 0x8b, ..] => Self::Gzip,
            _ if is_tar(bytes) => Self::Tar,
            [b'R', b'a', b'r', b'!', ..] => Self::Unsupported("RAR"),
            [b'7', b'z', 0xbc, 0xaf, ..] => Self::Unsupported("7-Zip"),
            [0xfd, b'7', b'z', b'X', b'Z', ..] => Self::Unsupported("xz"),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Self::Unsupported("bzip2"),
            [0x28, 0xb5, 0x2f, 0xfd, ..] => Self::Unsupported("Zstandard"),
            _ => return None,
        })
    }
}

/// Old tars have no signature, but every header has a checksum.
fn is_tar(bytes: &[u8]) -> bool {
    bytes.get(..512).is_some_and(|block| {
        let mut header = tar::Header::from_byte_slice(block).clone();
        let stored = header.cksum().ok();
        header.set_cksum();
        stored == header.cksum().ok()
    })
}

pub struct Listing {
    pub members: Vec<Member>,
    /// A zip held one name twice, and only the last is listed.
    pub hides_duplicates: bool,
}

/// Lists an archive held in memory, unpacking at most `limit` bytes to do so.
pub fn list(name: &str, bytes: Arc<[u8]>, limit: u64) -> io::Result<Listing> {
    match Format::of(&bytes) {
        Some(Format::Zip) => Zip::list(Cursor::new(bytes.clone()), Blob::Memory(bytes)),
        Some(Format::Tar) => list_tar(&bytes[..], limit, |bytes| Ok(Blob::Memory(bytes))),
        Some(Format::Gzip) => {
            let inner = read_limited(MultiGzDecoder::new(&bytes[..]), limit)?;
            if is_tar(&inner) {
                return list(name, inner, limit);
            }
            let (path, size) = (names::archive_stem(name).unwrap_or(name).to_owned(), inner.len() as u64);
            if !names::is_program(&path) && !names::is_document(&path) && Format::of(&inner).is_none() {
                return Err(refusal(None));
            }
            let kind = Kind::File { blob: Blob::Memory(inner), executable: false };
            Ok(Listing { members: vec![Member { path, size, kind }], hides_duplicates: false })
        }
        other => Err(refusal(other)),
    }
}

/// Lists the archive of a whole class that lies inside another archive.
pub fn list_packed_class(name: &str, size: u64, blob: &Blob) -> io::Result<Listing> {
    if size > MAX_PACKED_CLASS {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    list(name, blob.read(MAX_PACKED_CLASS)?, MAX_PACKED_CLASS)
}

/// Lists the archive of a whole class. A zip stays on disk, and its index is read only here.
pub fn list_class(path: &Path) -> io::Result<Listing> {
    let mut file = BufReader::new(fs::File::open(path)?);
    let deflate = |bytes: Arc<[u8]>| {
        read_limited(DeflateEncoder::new(&bytes[..], Compression::fast()), MAX_CLASS_TAR).map(Blob::Deflated)
    };
    match Format::of(file.fill_buf()?) {
        Some(Format::Zip) => Zip::list(file, Blob::Disk(path.into())),
        Some(Format::Tar) => list_tar(file, MAX_CLASS_TAR, deflate),
        Some(Format::Gzip) => list_tar(MultiGzDecoder::new(file), MAX_CLASS_TAR, deflate),
        other => Err(refusal(other)),
    }
}

fn refusal(format: Option<Format>) -> io::Error {
    io::Error::other(match format {
        Some(Format::Unsupported(name)) => format!("{name} archives are not supported"),
        _ => "it is damaged, or not an archive".into(),
    })
}

fn list_tar(
    reader: impl Read,
    limit: u64,
    keep: impl Fn(Arc<[u8]>) -> io::Result<Blob>,
) -> io::Result<Listing> {
    let mut archive = tar::Archive::new(reader.take(limit));
    let mut members: Vec<Member> = Vec::new();
    let mut positions: HashMap<String, usize> = HashMap::new();
    let mut remaining = limit;
    for entry in archive.entries()? {
        let mut entry = entry?;
        let (path, mut size) = (names::from_bytes(&entry.path_bytes()), entry.size());
        let target = entry.link_name_bytes().unwrap_or_default().into_owned();
        let kind = match entry.header().entry_type() {
            EntryType::XGlobalHeader => continue,
            EntryType::Directory => Kind::Folder,
            EntryType::Regular if path.ends_with('/') => Kind::Folder,
            EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse => {
                remaining = remaining.checked_sub(size).ok_or(io::ErrorKind::FileTooLarge)?;
                let bytes = read_limited(&mut entry, size)?;
                if (bytes.len() as u64) < size {
                    return Err(io::Error::other("it is cut short"));
                }
                Kind::File { blob: keep(bytes)?, executable: entry.header().mode().is_ok_and(is_executable) }
            }
            EntryType::Symlink => Kind::link_to(&target),
            EntryType::Link => positions.get(&names::from_bytes(&target)).map_or(Kind::Special, |&earlier| {
                size = members[earlier].size;
                members[earlier].kind.clone()
            }),
            _ => Kind::Special,
        };
        positions.insert(path.clone(), members.len());
        members.push(Member { path, size, kind });
    }
    // Gzip's checksum comes after the end of the tar.
    let mut rest = archive.into_inner();
    io::copy(&mut rest, &mut io::sink())?;
    if rest.limit() == 0 {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(Listing { members, hides_duplicates: false })
}

fn is_executable(mode: u32) -> bool {
    mode & 0o111 != 0
}

/// A zip's index, from which many threads can read members at once.
pub struct Zip {
    index: Arc<ZipArchiveMetadata>,
    storage: Blob,
}

impl Zip {
    fn list(reader: impl Read + Seek, storage: Blob) -> io::Result<Listing> {
        let damaged = |error| io::Error::other(format!("it is damaged or incomplete ({error})"));
        let zip = Arc::new(Self { index: ZipArchive::new(reader).map_err(damaged)?.metadata(), storage });
        let member = |position| {
            let entry = zip.index.entry(position)?;
            let blob = Blob::Zipped(zip.clone(), position);
            let kind = if entry.is_dir() {
                Kind::Folder
            } else if entry.is_symlink() {
                Kind::Link(blob)
            } else {
                Kind::File { blob, executable: entry.unix_mode().is_some_and(is_executable) }
            };
            Ok(Member { path: entry.name()?.into_owned(), size: entry.size(), kind })
        };
        let members = (0..zip.index.len()).map(member).collect::<io::Result<_>>()?;
        Ok(Listing { members, hides_duplicates: zip.index.has_duplicate_names() })
    }

    pub fn read(&self, position: usize, limit: u64) -> io::Result<Arc<[u8]>> {
        match &self.storage {
            Blob::Disk(path) => self.read_from(fs::File::open(path)?, position, limit),
            other => self.read_from(Cursor::new(other.read(u64::MAX)?), position, limit),
        }
    }

    fn read_from(&self, mut reader: impl Read + Seek, position: usize, limit: u64) -> io::Result<Arc<[u8]>> {
        let entry = self.index.entry(position)?;
        if entry.encrypted() {
            return Err(io::Error::other("it needs a password"));
        }
        read_limited(entry.with_reader(&mut reader, ZipReadOptions::new())?, limit)
    }
}
