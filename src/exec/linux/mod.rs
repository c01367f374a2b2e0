//! The Linux sandbox. It needs no namespaces, no cgroups and no root.
//!
//! | concern | held by |
//! |---|---|
//! | files | Landlock (`access`); as root without it, a uid that owns nothing (`spare`) |
//! | network, other processes, escape | one seccomp filter (`policy`), with `referee` for what it cannot see |
//! | time, memory, processes, disk | polling (`meter`), and a last check after exit (`sandbox`) |
//!
//! The supervisor puts itself under the filter once and every run inherits it, so starting a
//! program (`spawn`) costs about a dozen system calls. No process can leave its run's process
//! group, so one signal ends the run.

mod access;
mod health;
mod meter;
mod policy;
mod private;
pub mod procfs;
mod referee;
mod sandbox;
pub mod seccomp;
mod spare;
mod spawn;
mod sweep;

use std::io;
use std::path::{Path, PathBuf};

use rustix::process::{Pid, Signal, kill_process_group};
pub use sandbox::Sandbox;

use super::backstop::TICK;
use super::pool::{Confinement, Pool};
use super::wire::Mode;
use super::{Protection, Runner, Settings, Unavailable};

pub fn open(settings: &Settings) -> Result<Box<dyn Runner>, Unavailable> {
    let lacking = |what: &str| {
        Unavailable(format!(
            "{what}; grade on Linux 5.13 or later with Landlock enabled, or as root in a container"
        ))
    };
    if !cfg!(any(target_arch = "x86_64", target_arch = "aarch64")) {
        return Err(Unavailable("the sandbox needs an x86-64 or ARM64 machine; grade on one".into()));
    }
    if std::fs::read_link("/proc/self").ok() != Some(std::process::id().to_string().into()) {
        return Err(Unavailable("limits are measured through /proc, which is not mounted; mount it".into()));
    }
    let private = private::paths(settings);
    // Landlock never opens `/` itself, so a course may lie there.
    if let Some(folder) =
        private.iter().find(|path| path.parent().is_some() && private::holds_the_system(path))
    {
        return Err(private::cannot_close(folder));
    }
    let abi = access::kernel_abi();
    let has_landlock = abi > 0;
    if has_landlock && seccomp::works(seccomp::Listener::Wanted) {
        return Ok(Box::new(Pool::new(settings, Landlocked { abi, private })));
    }
    if !seccomp::works(seccomp::Listener::Unwanted) {
        return Err(lacking("this system does not allow seccomp filters"));
    }
    if !rustix::process::geteuid().is_root() {
        return Err(lacking(if has_landlock {
            "something else on this system already supervises system calls"
        } else {
            "this kernel has no Landlock"
        }));
    }
    Ok(Box::new(Pool::new(settings, spare::SpareUids::lease(&private)?)))
}

struct Landlocked {
    abi: i32,
    private: Vec<PathBuf>,
}

impl Confinement for Landlocked {
    fn protection(&self) -> Protection {
        Protection::Landlock
    }

    fn mode(&self, _scratch: &Path) -> io::Result<Mode> {
        Ok(Mode::Landlock { abi: self.abi, private: self.private.iter().map(Into::into).collect() })
    }

    fn kill_orphans(&self, supervisor: u32, _group: Option<u32>, _scratch: &Path) {
        kill_session(supervisor);
    }
}

/// A supervisor leads a session that its runs cannot leave.
fn kill_session(leader: u32) {
    // SAFETY: no memory is involved.
    let in_session = |pid: &i32| unsafe { libc::getsid(*pid) } == leader as i32;
    for _ in 0..500 {
        let members = procfs::pids().into_iter().flatten().filter(in_session);
        let living: Vec<_> =
            members.filter_map(procfs::Process::read).filter(|process| !process.is_zombie).collect();
        if living.is_empty() {
            return;
        }
        for group in living.iter().filter_map(|process| Pid::from_raw(process.group)) {
            let _ = kill_process_group(group, Signal::KILL);
        }
        std::thread::sleep(TICK);
    }
}

/// Turns off address randomisation for every program that this process starts.
pub fn fix_addresses() {
    // SAFETY: no memory is involved.
    unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as _) };
}
