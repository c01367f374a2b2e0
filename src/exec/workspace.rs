//! The one temporary folder that holds a runner's scratch and staged folders.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::{fs, io};

use super::scratch;

const PREFIX: &str = "mazegrade-run-";
const LOCK: &str = "lock";

pub struct Workspace {
    path: PathBuf,
    folders: AtomicU32,
    #[cfg_attr(windows, expect(dead_code))]
    lock: fs::File,
}

impl Workspace {
    pub fn create(parent: &Path) -> io::Result<Self> {
        let parent = std::path::absolute(parent)?;
        #[cfg(unix)]
        let parent = parent.canonicalize()?;
        let path = private_folder().prefix(PREFIX).tempdir_in(&parent)?.keep();
        let lock = fs::File::create(path.join(LOCK)).inspect_err(|_| drop(fs::remove_dir(&path)))?;
        #[cfg(unix)]
        erase_abandoned(&parent);
        Ok(Self { path, folders: AtomicU32::new(0), lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Names never repeat, and are equally long so that a program's stack starts at one address.
    pub fn new_folder(&self) -> io::Result<tempfile::TempDir> {
        let name = format!("{:06x}", self.folders.fetch_add(1, Ordering::Relaxed));
        private_folder().prefix(&name).rand_bytes(0).tempdir_in(&self.path)
    }

    /// Bytes that the file system still has room for, if it says.
    pub fn room(&self) -> Option<u64> {
        #[cfg(unix)]
        return rustix::fs::fstatvfs(&self.lock).ok().as_ref().and_then(super::unix::room);
        #[cfg(windows)]
        return None;
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        // A supervisor has usually removed it already.
        let _ = scratch::erase(&self.path);
    }
}

/// Makes folders that only this user can enter.
pub fn private_folder<'a>() -> tempfile::Builder<'a, 'a> {
    #[cfg_attr(windows, expect(unused_mut))]
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder
}

/// A supervisor's hold on its workspace. Whoever lets go last removes the workspace, because only
/// then can no program be rearranging it.
pub struct Claim {
    workspace: PathBuf,
    lock: fs::File,
}

impl Claim {
    pub fn take(workspace: &Path) -> io::Result<Self> {
        let lock = fs::File::options().read(true).write(true).open(workspace.join(LOCK))?;
        // On a file system without locks, nobody is last and the grader removes the workspace.
        let _ = lock.lock_shared();
        Ok(Self { workspace: workspace.into(), lock })
    }

    pub fn release(self) {
        if self.lock.unlock().is_ok() && self.lock.try_lock().is_ok() {
            let _ = scratch::erase(&self.workspace);
        }
    }
}

/// Removes what is left after a grader and all its supervisors were killed together.
#[cfg(unix)]
fn erase_abandoned(parent: &Path) {
    use std::os::unix::fs::MetadataExt;

    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        // A younger one may be about to take its lock.
        let old = |folder: &fs::Metadata| {
            folder.modified().is_ok_and(|time| time.elapsed().is_ok_and(|age| age.as_secs() > 60))
        };
        let ours =
            |folder: &fs::Metadata| folder.is_dir() && folder.uid() == rustix::process::geteuid().as_raw();
        if entry
            .file_name()
            .to_str()
            .is_some_and(|name| name.starts_with(PREFIX) && name.len() == PREFIX.len() + 6)
            && entry.metadata().is_ok_and(|folder| ours(&folder) && old(&folder))
            && let Ok(claim) = Claim::take(&entry.path())
        {
            claim.release();
        }
    }
}

/// Where a workspace could go, best first: `TMPDIR`, memory if there is plenty, then the disk.
pub fn candidates(jobs: usize) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{StatVfsMountFlags, statvfs};

        let plenty = (1 << 30) + jobs as u64 * (128 << 20);
        let roomy = |disk| super::unix::room(&disk).is_some_and(|room| room >= plenty);
        folders.extend(std::env::var_os("TMPDIR").filter(|folder| !folder.is_empty()).map(PathBuf::from));
        folders.extend(statvfs("/dev/shm").is_ok_and(roomy).then(|| "/dev/shm".into()));
        folders.extend(["/tmp".into(), "/var/tmp".into()]);
        let unfit = StatVfsMountFlags::NOEXEC | StatVfsMountFlags::RDONLY;
        folders.retain(|folder| statvfs(folder).is_ok_and(|disk| !disk.f_flag.intersects(unfit)));
        // A space or a colon would split the path in a script, a Makefile or a class path.
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "/._-".contains(c);
        folders.sort_by_cached_key(|folder| {
            !folder.canonicalize().is_ok_and(|folder| folder.to_string_lossy().chars().all(is_plain))
        });
    }
    #[cfg(not(target_os = "linux"))]
    {
        let _ = jobs;
        folders.push(std::env::temp_dir());
    }
    folders
}
