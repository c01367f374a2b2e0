//! Process state and exit statuses, for both Unix supervisors.

use std::io;
use std::time::Duration;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::wire::Request;
use super::{Ending, Limit, Purpose};
use crate::fault::Fault;

const OPEN_FILES: u64 = 1024;
const USUAL_STACK: u64 = 8 << 20;

/// Runtimes such as the JVM reserve far more address space than they use.
const ADDRESS_SPACE: u64 = 64 << 30;

/// With `SIGCHLD` ignored no child can be waited for, and a umask such as 177 shuts us out of the
/// folders that we make. What the umask keeps from other users stays as it is.
pub fn undo_crippling_settings() {
    use rustix::fs::Mode;
    use rustix::process::umask;

    // SAFETY: the default action needs no handler.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
    umask(umask(Mode::empty()) - Mode::RWXU);
}

/// Leaves the terminal and drops what the caller's shell may have set, so that programs inherit
/// the same state every time. Ctrl-C then reaches only the grader, whose death we notice.
pub fn detach() {
    let _ = rustix::process::setsid();
    rustix::process::umask(rustix::fs::Mode::from_raw_mode(0o022));
    for signal in (1..=64).filter(|signal| *signal != libc::SIGPIPE) {
        // SAFETY: the default action needs no handler, and invalid numbers are refused.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
    let listing = std::fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let inherited: Vec<i32> = listing.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    for descriptor in inherited.into_iter().filter(|descriptor| *descriptor > 2) {
        // SAFETY: nothing in this process has opened a file yet, so nothing owns the descriptor.
        unsafe { libc::close(descriptor) };
    }
    use Resource::{As, Cpu, Data, Fsize, Nproc, Stack};
    for resource in [As, Cpu, Data, Fsize, Nproc, Stack] {
        raise(resource, None);
    }
    raise(Resource::Nofile, Some(OPEN_FILES));
    // A limit of one byte also keeps a crash from starting the system's crash reporter.
    let core = getrlimit(Resource::Core).maximum.unwrap_or(1).min(1);
    let _ = setrlimit(Resource::Core, Rlimit { current: Some(core), maximum: Some(core) });
}

/// Sets a limit, or as much of it as the caller's hard limit allows.
fn raise(resource: Resource, wanted: Option<u64>) {
    if setrlimit(resource, Rlimit { current: wanted, maximum: wanted }).is_err() {
        let maximum = getrlimit(resource).maximum;
        let _ = setrlimit(resource, Rlimit { current: maximum, maximum });
    }
}

/// The hard limits that the caller's `ulimit` imposes.
pub struct Ceilings([(u64, char); 6]);

impl Ceilings {
    pub fn read() -> Self {
        use Resource::{As, Cpu, Data, Fsize, Nofile, Stack};
        let resources = [(Stack, 's'), (Cpu, 't'), (Fsize, 'f'), (Nofile, 'n'), (As, 'v'), (Data, 'd')];
        Self(resources.map(|(resource, flag)| (getrlimit(resource).maximum.unwrap_or(u64::MAX), flag)))
    }

    /// The kernel's limits on stack, CPU time and file size for a run. The last two only back up
    /// the supervisor, and are just past the real limits so that the evidence remains.
    pub fn rlimits(&self, request: &Request, file_size: u64) -> Result<[(Resource, u64); 3], Fault> {
        let limits = &request.limits;
        // macOS allows no more than about 64 MiB, whatever the caller does. Compilers and sanitizers
        // ask for room to spare, and can do with the usual size.
        let stack = match request.purpose {
            _ if cfg!(target_os = "macos") => limits.stack.min(self.0[0].0),
            Purpose::Build | Purpose::SanitizedRun => limits.stack.min(self.0[0].0.max(USUAL_STACK)),
            Purpose::Run => limits.stack,
        };
        let cpu = limits.cpu.as_secs().saturating_add(2);
        let file_size = file_size.saturating_add(1);
        let space = match request.purpose {
            Purpose::SanitizedRun => i64::MAX as u64,
            Purpose::Run | Purpose::Build => ADDRESS_SPACE.max(limits.memory),
        };
        let needed = [stack, cpu, file_size, OPEN_FILES / 4, space, space];
        match self.0.iter().zip(needed).find(|((ceiling, _), needed)| ceiling < needed) {
            Some(((_, flag), _)) => Err(Fault(format!(
                "this shell's hard limit (`ulimit -H{flag}`) is below what programs are promised; \
                 raise it, or start mazegrade from a shell without it"
            ))),
            None => Ok([(Resource::Stack, stack), (Resource::Cpu, cpu), (Resource::Fsize, file_size)]),
        }
    }
}

/// Safe between `fork` and `exec`.
pub fn impose(rlimits: &[(Resource, u64)]) -> rustix::io::Result<()> {
    rlimits.iter().try_for_each(|&(resource, value)| {
        setrlimit(resource, Rlimit { current: Some(value), maximum: Some(value) })
    })
}

pub struct Reaped {
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    pub pid: i32,
    pub ending: Ending,
    /// Its own and that of the children it waited for.
    pub cpu: Duration,
    /// The largest of the same processes, in KiB on Linux.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    pub peak_resident: u64,
}

/// `wait4`. With `WNOHANG`, `None` means that children remain and none has ended.
pub fn reap(pid: i32, flags: i32) -> io::Result<Option<Reaped>> {
    let mut status = 0;
    // SAFETY: all zeroes is a valid `rusage`, and both pointers outlive the call.
    let (pid, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::wait4(pid, &mut status, flags, &mut usage), usage)
    };
    if pid <= 0 {
        return if pid == 0 { Ok(None) } else { Err(io::Error::last_os_error()) };
    }
    let ending = match libc::WTERMSIG(status) {
        _ if libc::WIFEXITED(status) => Ending::Exited(libc::WEXITSTATUS(status)),
        libc::SIGXFSZ => Ending::Exceeded(Limit::Disk),
        signal => Ending::Signalled(signal),
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let cpu = time(usage.ru_utime) + time(usage.ru_stime);
    Ok(Some(Reaped { pid, ending, cpu, peak_resident: usage.ru_maxrss as u64 }))
}

/// Bytes that a file system has room for, if it keeps count.
pub fn room(disk: &rustix::fs::StatVfs) -> Option<u64> {
    let out_of_inodes = disk.f_files > 0 && disk.f_ffree == 0;
    (disk.f_blocks > 0).then(|| if out_of_inodes { 0 } else { disk.f_bavail.saturating_mul(disk.f_frsize) })
}
