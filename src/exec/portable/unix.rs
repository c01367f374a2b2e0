//! A process tree as a Unix process group.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process_group};

use crate::exec::backstop::Activity;
use crate::exec::unix::{self, Ceilings, Reaped};
use crate::exec::wire::{Finish, Request};
use crate::fault::Fault;

/// There is no disk limit here, but an endless writer should not fill a student's laptop.
const LARGEST_FILE: u64 = 1 << 30;

/// Killed when dropped.
pub struct Tree {
    pub child: Child,
    reaped: Option<Reaped>,
    killed: bool,
}

pub fn prepare(command: &mut Command, request: &Request) -> Result<(), Fault> {
    let rlimits = Ceilings::read().rlimits(request, LARGEST_FILE.max(request.limits.disk))?;
    // Addresses then repeat from run to run. A container may refuse, which costs only that.
    #[cfg(target_os = "linux")]
    crate::exec::linux::fix_addresses();
    // SAFETY: `impose` only makes system calls.
    unsafe { command.process_group(0).pre_exec(move || Ok(unix::impose(&rlimits)?)) };
    Ok(())
}

pub fn kill_group(group: u32) {
    if let Some(group) = Pid::from_raw(group as i32) {
        let _ = kill_process_group(group, Signal::KILL);
    }
}

/// The grader says nothing during a run, so anything to read is the end of the pipe.
pub fn grader_has_gone() -> bool {
    let stdin = io::stdin();
    poll(&mut [PollFd::new(&stdin, PollFlags::IN)], Some(&Timespec::default())) == Ok(1)
}

impl Tree {
    pub fn adopt(child: Child) -> io::Result<Self> {
        Ok(Self { child, reaped: None, killed: false })
    }

    pub fn has_ended(&mut self) -> io::Result<bool> {
        self.reaped = unix::reap(self.child.id() as i32, libc::WNOHANG)?;
        Ok(self.reaped.is_some())
    }

    #[cfg(target_os = "linux")]
    pub fn sample(&mut self) -> (Duration, Activity) {
        let processes =
            crate::exec::linux::procfs::group(self.child.id() as i32, usize::MAX).unwrap_or_default();
        let cpu = processes.iter().map(|process| process.cpu + process.children_cpu).sum();
        (cpu, processes.iter().map(|process| process.activity).max().unwrap_or(Activity::Stalled))
    }

    #[cfg(target_os = "macos")]
    #[expect(deprecated, reason = "libc points to another crate for one stable function")]
    pub fn sample(&mut self) -> (Duration, Activity) {
        let (mut ticks, mut activity) = (0, Activity::Asleep);
        let mut pids = [0; 256];
        let mut scale = libc::mach_timebase_info { numer: 1, denom: 1 };
        // SAFETY: each buffer is passed with its size, and all zeroes is a valid `proc_taskinfo`.
        unsafe {
            libc::mach_timebase_info(&mut scale);
            libc::proc_listpgrppids(self.child.id() as _, pids.as_mut_ptr().cast(), size_of_val(&pids) as _);
            for pid in pids.into_iter().filter(|pid| *pid != 0) {
                let mut task: libc::proc_taskinfo = std::mem::zeroed();
                libc::proc_pidinfo(
                    pid,
                    libc::PROC_PIDTASKINFO,
                    0,
                    (&raw mut task).cast(),
                    size_of_val(&task) as _,
                );
                ticks += task.pti_total_user + task.pti_total_system;
                if task.pti_numrunning > 0 {
                    activity = Activity::Runnable;
                }
            }
        }
        (Duration::from_nanos(ticks) * scale.numer / scale.denom, activity)
    }

    /// The kernel's CPU limit and the check after exit still apply.
    #[cfg(not(any(target_os = "linux", target_os = "macos")))]
    pub fn sample(&mut self) -> (Duration, Activity) {
        (Duration::ZERO, Activity::Stalled)
    }

    pub fn finish(&mut self) -> io::Result<Finish> {
        self.killed = true;
        kill_group(self.child.id());
        let reaped = match self.reaped.take() {
            Some(reaped) => reaped,
            None => {
                // It may have left its own group.
                let _ = self.child.kill();
                unix::reap(self.child.id() as i32, 0)?.ok_or(io::ErrorKind::NotFound)?
            }
        };
        Ok(Finish { ending: reaped.ending, cpu: reaped.cpu })
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        if !self.killed {
            let _ = self.finish();
        }
    }
}
