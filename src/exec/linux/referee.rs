//! Answers the system calls that are safe or not depending on what they name.

use std::ffi::{CStr, OsStr};
use std::fs::{self, File};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use super::seccomp::{self, privileged};
use super::{policy, procfs};

/// Answers one waiting call from the run whose process group is `group`.
pub fn answer(listener: &OwnedFd, group: i32, scratch: &Path) {
    let ioctl = |request: libc::Ioctl, data: usize| {
        // SAFETY: each caller passes the address of the structure that its request takes.
        unsafe { privileged(libc::SYS_ioctl, [listener.as_raw_fd() as usize, request as usize, data]) }
    };
    // SAFETY: the kernel requires all zeroes, which is a valid value.
    let mut call: libc::seccomp_notif = unsafe { std::mem::zeroed() };
    // Either step fails if the caller has died meanwhile.
    if ioctl(libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut call as usize).is_err() {
        return;
    }
    let mut reply = libc::seccomp_notif_resp { id: call.id, val: 0, error: 0, flags: 0 };
    if policy::CHMOD.contains(&call.data.nr.into()) {
        reply.error = chmod(&call, scratch).map_or_else(refusal, |()| 0);
    } else if libc::c_long::from(call.data.nr) == libc::SYS_openat {
        // Opening a nameless file directly would put this very question to ourselves.
        let file = tempfile::NamedTempFile::new_in(scratch).map(tempfile::NamedTempFile::into_file);
        let hand_over = |file: File| {
            let gift = libc::seccomp_notif_addfd {
                id: call.id,
                flags: 0,
                srcfd: file.as_raw_fd() as u32,
                newfd: 0,
                newfd_flags: (call.data.args[2] as i32 & libc::O_CLOEXEC) as u32,
            };
            ioctl(libc::SECCOMP_IOCTL_NOTIF_ADDFD, &raw const gift as usize)
        };
        match file.and_then(hand_over) {
            Ok(descriptor) => reply.val = descriptor,
            Err(error) => reply.error = refusal(error),
        }
    } else {
        match group_signalled(call.data.args[0] as i32, group) {
            Some(target) if target == group => reply.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
            Some(_) => reply.error = -libc::EPERM,
            None => reply.error = -libc::ESRCH,
        }
    }
    let _ = ioctl(libc::SECCOMP_IOCTL_NOTIF_SEND, &raw mut reply as usize);
}

fn refusal(error: io::Error) -> i32 {
    -error.raw_os_error().unwrap_or(libc::EPERM)
}

fn group_signalled(target: i32, own_group: i32) -> Option<i32> {
    match target {
        0 => Some(own_group),
        ..0 => Some(target.wrapping_neg()),
        _ => Some(procfs::group_of(target)).filter(|group| *group >= 0),
    }
}

/// Changes the mode ourselves, through a descriptor, so the program cannot swap the file between
/// check and use. Only the execute bits of a regular file in the scratch folder ever change.
fn chmod(call: &libc::seccomp_notif, scratch: &Path) -> io::Result<()> {
    let process = PathBuf::from(format!("/proc/{}", call.pid));
    let opened = |descriptor: u64| match descriptor as i32 {
        libc::AT_FDCWD => process.join("cwd"),
        descriptor => process.join(format!("fd/{descriptor}")),
    };
    let named = |folder: u64, address: u64| {
        let mut bytes = [0; libc::PATH_MAX as usize];
        File::open(process.join("mem")).ok()?.read_at(&mut bytes, address).ok()?;
        let name = Path::new(OsStr::from_bytes(CStr::from_bytes_until_nul(&bytes).ok()?.to_bytes()));
        Some(
            name.strip_prefix("/proc/self")
                .map_or_else(|_| opened(folder).join(name), |rest| process.join(rest)),
        )
    };
    let [first, second, third, ..] = call.data.args;
    let (path, mode) = match call.data.nr.into() {
        libc::SYS_fchmod => (Some(opened(first)), second),
        libc::SYS_fchmodat => (named(first, second), third),
        _ => (named(libc::AT_FDCWD as u64, first), second),
    };
    // A hardened system may not let us read the name. A linker must still succeed there.
    let Some(path) = path else { return Ok(()) };
    let file = File::options().read(true).custom_flags(libc::O_PATH).open(path)?;
    let handle = PathBuf::from(format!("/proc/self/fd/{}", file.as_raw_fd()));
    if !fs::read_link(&handle)?.starts_with(scratch) {
        return Err(io::Error::from_raw_os_error(libc::EPERM));
    }
    if file.metadata()?.is_file() { seccomp::chmod(&handle, 0o644 | (mode as u32 & 0o111)) } else { Ok(()) }
}
