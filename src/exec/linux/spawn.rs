//! Starting a program without copying the supervisor's memory.

use std::convert::Infallible;
use std::ffi::{CString, OsStr, c_char, c_int, c_void};
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::ffi::OsStrExt;

use rustix::process::{Gid, Resource, Signal, Uid};
use rustix::thread::{set_thread_groups, set_thread_res_uid};

use super::seccomp::{checked, privileged};
use crate::exec::unix;
use crate::exec::wire::Request;

const STACK_BYTES: usize = 64 << 10;

/// What shuts the program in, beyond the filter that it inherits.
pub enum Cell<'a> {
    Landlock(BorrowedFd<'a>),
    Spare { uid: Uid, groups: Vec<Gid>, tasks: u64 },
}

pub struct Plan<'a> {
    pub request: &'a Request,
    pub stdio: [BorrowedFd<'a>; 3],
    pub rlimits: &'a [(Resource, u64)],
    pub cell: Cell<'a>,
}

pub enum Failure {
    /// Ours or the machine's.
    Setup(io::Error),
    Exec(io::Error),
}

impl Failure {
    pub fn error(&self) -> &io::Error {
        let (Self::Setup(error) | Self::Exec(error)) = self;
        error
    }
}

/// Runs `body` in a new process that borrows our memory, and waits until it execs or exits.
///
/// # Safety
/// `body` must neither allocate nor unwind, and this process must have no other thread.
pub unsafe fn vfork(mut body: &mut dyn FnMut()) -> io::Result<i32> {
    extern "C" fn enter(body: *mut c_void) -> c_int {
        // SAFETY: this is the reference passed below, whose owner is suspended meanwhile.
        unsafe { (*body.cast::<&mut dyn FnMut()>())() };
        127
    }
    let mut stack = std::mem::MaybeUninit::<[u128; STACK_BYTES / 16]>::uninit();
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: the stack is aligned, grows down from its end, and outlives the child's use of it.
    let pid = unsafe { libc::clone(enter, stack.as_mut_ptr().add(1).cast(), flags, (&raw mut body).cast()) };
    checked(pid.into()).map(|_| pid)
}

/// Returns the program's process id, which is also that of its process group.
pub fn spawn(plan: &Plan<'_>) -> Result<i32, Failure> {
    let request = plan.request;
    let arguments = std::iter::once(&request.program).chain(&request.args);
    let arguments = Strings::new(arguments.map(|argument| argument.as_bytes().to_vec()))?;
    let variables =
        request.env.iter().map(|(name, value)| [name, OsStr::new("="), value].map(OsStr::as_bytes));
    let environment = Strings::new(variables.map(|parts| parts.concat()))?;

    let mut failure = None;
    let mut child = || {
        let Err(error) = become_program(plan, &arguments, &environment);
        failure = Some(error);
    };
    // SAFETY: the child only makes system calls, and a supervisor has one thread.
    let pid = unsafe { vfork(&mut child) }.map_err(Failure::Setup)?;
    let Some(failure) = failure else { return Ok(pid) };
    unix::reap(pid, 0).map_err(Failure::Setup)?;
    Err(failure)
}

fn become_program(
    plan: &Plan<'_>,
    arguments: &Strings,
    environment: &Strings,
) -> Result<Infallible, Failure> {
    confine(plan).map_err(Failure::Setup)?;
    // SAFETY: both lists are C strings followed by a null pointer.
    unsafe {
        libc::execve(arguments.pointers[0], arguments.pointers.as_ptr(), environment.pointers.as_ptr())
    };
    Err(Failure::Exec(io::Error::last_os_error()))
}

fn confine(plan: &Plan<'_>) -> io::Result<()> {
    // SAFETY: no memory is involved.
    unsafe { privileged(libc::SYS_setpgid, [0; 3]) }?;
    rustix::stdio::dup2_stdin(plan.stdio[0])?;
    rustix::stdio::dup2_stdout(plan.stdio[1])?;
    rustix::stdio::dup2_stderr(plan.stdio[2])?;
    unix::impose(plan.rlimits)?;
    match &plan.cell {
        Cell::Landlock(ruleset) => {
            // SAFETY: no memory is involved.
            checked(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) })?;
        }
        Cell::Spare { uid, groups, tasks } => {
            unix::impose(&[(Resource::Nproc, *tasks)])?;
            set_thread_res_uid(None, Uid::ROOT, None)?;
            set_thread_groups(groups)?;
            set_thread_res_uid(*uid, *uid, *uid)?;
        }
    }
    rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
    block_only(&[]);
    Ok(())
}

/// Blocks these signals and no others.
pub fn block_only(signals: &[c_int]) -> libc::sigset_t {
    // SAFETY: all zeroes is the empty set, and each call gets a pointer to it.
    unsafe {
        let mut set = std::mem::zeroed();
        for signal in signals {
            libc::sigaddset(&mut set, *signal);
        }
        libc::sigprocmask(libc::SIG_SETMASK, &set, std::ptr::null_mut());
        set
    }
}

struct Strings {
    _owned: Vec<CString>,
    pointers: Vec<*const c_char>,
}

impl Strings {
    fn new(strings: impl Iterator<Item = Vec<u8>>) -> Result<Self, Failure> {
        let owned = strings.map(CString::new).collect::<Result<Vec<_>, _>>();
        let owned = owned.map_err(|error| Failure::Setup(error.into()))?;
        let pointers = owned.iter().map(|string| string.as_ptr()).chain([std::ptr::null()]).collect();
        Ok(Self { _owned: owned, pointers })
    }
}
