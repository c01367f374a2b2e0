//! A content-addressed store for builds and runs.
//!
//! An entry is one file: its contents, then a checksum. Entries are replaced by rename, so
//! concurrent runs never see half of one, and anything unreadable is only a miss.

mod key;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime};

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use key::{Key, KeyBuilder};

/// The least recently used entries go once the cache holds more than this many bytes.
const CAPACITY: u64 = 2 << 30;
/// A hit refreshes an entry's age only this often, which spares most hits a write.
const AGE_RESOLUTION: Duration = Duration::from_secs(3600);

pub struct Cache {
    /// `None` when caching is off.
    folder: Option<PathBuf>,
    capacity: u64,
    /// Bytes stored since the last trim.
    stored: AtomicU64,
}

impl Cache {
    /// Where the user's cache lives.
    pub fn default_folder() -> Option<PathBuf> {
        let chosen = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
        Some(chosen.or_else(dirs::cache_dir)?.join("mazegrade"))
    }

    /// A cache in `folder`. With none, or one that cannot be made, everything is a miss.
    pub fn open(folder: Option<PathBuf>) -> Self {
        let folder = folder.filter(|folder| create_private_folder(folder).is_ok());
        Self { folder, capacity: CAPACITY, stored: AtomicU64::new(0) }
    }

    pub fn get_bytes(&self, key: Key) -> Option<Vec<u8>> {
        let path = self.folder.as_ref()?.join(key.hex());
        let mut entry = fs::read(&path).ok()?;
        let length = entry.len().checked_sub(blake3::OUT_LEN)?;
        if checksum(key, &entry[..length]) != entry[length..] {
            return None;
        }
        let _ = refresh_age(&path);
        entry.truncate(length);
        Some(entry)
    }

    /// Stores an entry if it can: a full disk costs speed, not a grade.
    pub fn put_bytes(&self, key: Key, contents: &[u8]) {
        let Some(folder) = &self.folder else { return };
        let write = || -> io::Result<()> {
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            file.write_all(contents)?;
            file.write_all(checksum(key, contents).as_bytes())?;
            file.persist(folder.join(key.hex()))?;
            Ok(())
        };
        let size = contents.len() as u64;
        if write().is_ok() && self.stored.fetch_add(size, Ordering::Relaxed) + size > self.capacity / 4 {
            self.trim();
        }
    }

    /// `T` must not skip fields when it is serialized: the encoding has no field names.
    pub fn get<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        postcard::from_bytes(&self.get_bytes(key)?).ok()
    }

    pub fn put(&self, key: Key, value: &impl Serialize) {
        if self.folder.is_some()
            && let Ok(contents) = postcard::to_stdvec(value)
        {
            self.put_bytes(key, &contents);
        }
    }

    /// Brings the cache back under its capacity, if this run added to it.
    fn trim(&self) {
        if self.stored.swap(0, Ordering::Relaxed) == 0 {
            return;
        }
        let Some(Ok(listing)) = self.folder.as_ref().map(fs::read_dir) else { return };
        let mut entries: Vec<(SystemTime, u64, PathBuf)> = listing
            .filter_map(|entry| {
                let entry = entry.ok()?;
                let metadata = entry.metadata().ok()?;
                Some((metadata.modified().ok()?, metadata.len(), entry.path()))
            })
            .collect();
        entries.sort_unstable();
        let mut total = 0;
        for (_, size, path) in entries.into_iter().rev() {
            total += size;
            if total > self.capacity {
                let _ = fs::remove_file(path);
            }
        }
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        self.trim();
    }
}

/// Covers the key too, so an entry under the wrong name is a miss.
fn checksum(key: Key, contents: &[u8]) -> blake3::Hash {
    blake3::Hasher::new().update(key.hex().as_bytes()).update(contents).finalize()
}

fn refresh_age(path: &Path) -> io::Result<()> {
    if fs::metadata(path)?.modified()?.elapsed().is_ok_and(|age| age > AGE_RESOLUTION) {
        fs::File::options().write(true).open(path)?.set_modified(SystemTime::now())?;
    }
    Ok(())
}

fn create_private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(name: &str) -> Key {
        Key::builder("test").bytes(name).finish()
    }

    #[test]
    fn a_damaged_or_misplaced_entry_is_a_miss() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::open(Some(folder.path().into()));
        cache.put_bytes(key("a"), b"contents");
        assert_eq!(cache.get_bytes(key("a")).unwrap(), b"contents");

        let path = folder.path().join(key("a").hex());
        fs::copy(&path, folder.path().join(key("b").hex())).unwrap();
        assert_eq!(cache.get_bytes(key("b")), None);

        let mut entry = fs::read(&path).unwrap();
        entry[0] ^= 1;
        for damaged in [&entry[..], &entry[..5], b""] {
            fs::write(&path, damaged).unwrap();
            assert_eq!(cache.get_bytes(key("a")), None);
        }
    }

    #[test]
    fn the_least_recently_used_entries_go_first() {
        let folder = tempfile::tempdir().unwrap();
        let mut cache = Cache::open(Some(folder.path().into()));
        for (days, name) in [(3, "used again"), (2, "stale"), (1, "recent")] {
            cache.put_bytes(key(name), &[0; 1000]);
            let entry = fs::File::options().write(true).open(folder.path().join(key(name).hex())).unwrap();
            entry.set_modified(SystemTime::now() - Duration::from_secs(days * 86_400)).unwrap();
        }
        cache.get_bytes(key("used again")).unwrap();
        cache.capacity = 2500;
        cache.trim();
        let kept = ["used again", "stale", "recent"].map(|name| cache.get_bytes(key(name)).is_some());
        assert_eq!(kept, [true, false, true]);
    }

    #[test]
    fn parts_of_a_key_do_not_run_together() {
        let of = |a: &str, b: &str| Key::builder("test").bytes(a).bytes(b).finish();
        assert_ne!(of("ab", "c"), of("a", "bc"));
    }
}
