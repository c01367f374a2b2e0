//! Confinement by ordinary permissions, for root on a kernel without Landlock.
//!
//! Each supervisor's programs get a uid that owns nothing. Each staged folder belongs to a group
//! of its own, which only the programs that are given the folder join.

use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::io;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt, lchown};
use std::os::unix::net::{SocketAddr, UnixDatagram};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use rustix::process::{Gid, Uid};
use rustix::thread::{set_thread_groups, set_thread_res_gid, set_thread_res_uid};
use walkdir::WalkDir;

use super::private::cannot_close;
use super::sweep::{OpenFolders, find_open_folders};
use crate::exec::pool::Confinement;
use crate::exec::wire::Mode;
use crate::exec::{Launch, Protection, Unavailable};
use crate::fault::{Fault, OrFault};
use crate::text;

/// A range above those of accounts, directory services and containers, and below 2³¹.
const FIRST_ID: u32 = 0x7100_0000;
const BLOCKS: u32 = 128;
const BLOCK_SIZE: u32 = 1 << 20;

pub struct SpareUids {
    first: u32,
    used: AtomicU32,
    open_folders: OnceLock<Vec<OsString>>,
    /// Its name reserves the block until this process ends, however it ends.
    _lease: UnixDatagram,
}

impl SpareUids {
    pub fn lease(private: &[PathBuf]) -> Result<Self, Unavailable> {
        let refuse =
            |why: String| Unavailable(format!("without Landlock, programs run as a spare user, but {why}"));
        // One that is made later would get the usual, open permissions.
        for missing in private.iter().filter(|path| !path.exists() && others_can_reach(path)) {
            let made = fs::DirBuilder::new().recursive(true).mode(0o700).create(missing);
            made.map_err(|error| refuse(format!("{} cannot be made private: {error}", missing.display())))?;
        }
        let mut exposed: Vec<&PathBuf> = private.iter().filter(|path| others_can_use(path)).collect();
        if let Some(shared) = exposed.iter().find(|path| is_shared(path)) {
            return Err(cannot_close(shared));
        }
        exposed.dedup_by(|inner, outer| inner.starts_with(outer));
        if !exposed.is_empty() {
            let paths: Vec<_> = exposed.iter().map(|path| path.to_string_lossy()).collect();
            let quoted = shlex::try_join(paths.iter().map(AsRef::as_ref)).unwrap_or_default();
            return Err(refuse(format!(
                "any user can read {}; run `chmod o-rwx {quoted}`",
                text::list(&paths)
            )));
        }
        let reserve = |block: u32| {
            let name = SocketAddr::from_abstract_name(format!("mazegrade-spare-ids-{block}")).ok()?;
            Some((FIRST_ID + block * BLOCK_SIZE, UnixDatagram::bind_addr(&name).ok()?))
        };
        let blocks = (0..BLOCKS).map(|offset| (std::process::id() + offset) % BLOCKS);
        let (first, lease) = { blocks }
            .find_map(reserve)
            .ok_or_else(|| refuse("none is free; wait for other mazegrade commands to finish".into()))?;
        on_a_thread_as(first, || Ok(())).map_err(|error| {
            refuse(format!("this root may not switch user ({error}); use a less restricted one"))
        })?;
        Ok(Self { first, used: AtomicU32::new(0), open_folders: OnceLock::new(), _lease: lease })
    }

    /// Gives `folder` to a fresh group.
    fn assign(&self, folder: &Path, mode: u32) -> io::Result<u32> {
        let offset = self.used.fetch_add(1, Ordering::Relaxed);
        if offset >= BLOCK_SIZE {
            return Err(io::Error::other("the spare ids have run out"));
        }
        fs::set_permissions(folder.parent().unwrap_or(folder), Permissions::from_mode(0o711))?;
        lchown(folder, None, Some(self.first + offset))?;
        fs::set_permissions(folder, Permissions::from_mode(mode))?;
        Ok(self.first + offset)
    }
}

impl Confinement for SpareUids {
    fn protection(&self) -> Protection {
        Protection::SpareUid
    }

    fn mode(&self, scratch: &Path) -> io::Result<Mode> {
        // Root stays the owner, so a program cannot open its folder to others.
        let uid = self.assign(scratch, 0o770)?;
        Ok(Mode::SpareUid { uid, open_folders: self.open_folders.get_or_init(find_open_folders).clone() })
    }

    fn can_work_in(&self, folder: &Path) -> bool {
        folder.canonicalize().is_ok_and(|folder| others_can_reach(&folder.join("workspace")))
    }

    fn admit(&self, launch: &Launch, scratch: &Path) -> Result<(), Fault> {
        let mut toolchains = launch.readable.iter().filter(|folder| folder.parent() != scratch.parent());
        if let Some(closed) =
            toolchains.find(|path| path.canonicalize().is_ok_and(|path| !others_can_use(&path)))
        {
            return Err(Fault(format!(
                "without Landlock, programs run as a spare user, who cannot reach the toolchain in {}; \
                 install it in a system folder such as /usr or /opt",
                closed.display()
            )));
        }
        let hand_over = || -> io::Result<()> {
            let uid = scratch.metadata()?.gid();
            WalkDir::new(scratch)
                .min_depth(1)
                .into_iter()
                .try_for_each(|entry| lchown(entry?.path(), Some(uid), Some(uid)))
        };
        hand_over().or_fault("handing a program its files")
    }

    fn share(&self, staged: &Path) -> io::Result<()> {
        for entry in WalkDir::new(staged).min_depth(1) {
            let entry = entry?;
            let mode = if entry.path().metadata()?.mode() & 0o100 == 0 { 0o644 } else { 0o755 };
            fs::set_permissions(entry.path(), Permissions::from_mode(mode))?;
        }
        self.assign(staged, 0o750).map(drop)
    }

    fn kill_orphans(&self, supervisor: u32, _group: Option<u32>, scratch: &Path) {
        super::kill_session(supervisor);
        if let (Ok(scratch), Some(folders)) = (scratch.metadata(), self.open_folders.get()) {
            let _ = on_a_thread_as(scratch.gid(), || OpenFolders::new(scratch.gid(), folders).sweep());
        }
    }
}

/// Makes this thread use files and `/proc` as `uid`. Its real uid stays root's, so the programs
/// of `uid` can neither signal nor trace it.
pub fn act_as(uid: u32) -> io::Result<()> {
    let group = Gid::from_raw(uid);
    set_thread_groups(&[])?;
    set_thread_res_gid(group, group, group)?;
    Ok(set_thread_res_uid(None, Uid::from_raw(uid), None)?)
}

fn on_a_thread_as(uid: u32, work: impl FnOnce() -> io::Result<()> + Send) -> io::Result<()> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().spawn_scoped(scope, || act_as(uid).and_then(|()| work()))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// Closing one of these to other users would break the machine, so we must never advise it.
fn is_shared(path: &Path) -> bool {
    let standard = ["/", "/etc", "/home", "/opt", "/var", "/usr/local", "/usr/local/bin", "/usr/share"];
    standard.iter().any(|folder| path == Path::new(folder))
        || path.metadata().is_ok_and(|folder| folder.mode() & libc::S_ISVTX != 0)
}

fn others_can_reach(path: &Path) -> bool {
    path.ancestors()
        .skip(1)
        .filter_map(|folder| folder.metadata().ok())
        .all(|folder| folder.mode() & 0o001 != 0)
}

fn others_can_use(path: &Path) -> bool {
    others_can_reach(path) && path.metadata().is_ok_and(|file| file.mode() & 0o007 != 0)
}
