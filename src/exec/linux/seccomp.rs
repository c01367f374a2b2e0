//! Installing a seccomp filter, and the supervisor's way past it.
//!
//! The supervisor lives under the filter that its runs inherit. The few calls that only it may
//! make carry a random password in their unused sixth argument. A program can read neither the
//! filter nor the supervisor's memory, and `exec` clears its registers.

use std::ffi::CString;
use std::io;
use std::os::fd::{FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use libc::{BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JMP, BPF_K, BPF_LD, BPF_RET, BPF_W, c_long, sock_filter};

/// `AUDIT_ARCH_*`. A 32-bit call, whose numbers mean other things, kills its thread.
const ARCHITECTURE: u32 = if cfg!(target_arch = "aarch64") { 0xC000_00B7 } else { 0xC000_003E };

/// Offsets in `struct seccomp_data`.
const NUMBER: u32 = 0;
const ARCH: u32 = 4;
const ARGUMENTS: u32 = 16;

static PASSWORD: AtomicU64 = AtomicU64::new(0);

#[derive(Debug, Clone, Copy)]
pub enum Action {
    Allow,
    Fail(i32),
    /// Does nothing and reports success.
    Pretend,
    /// Waits for the supervisor's answer.
    Ask,
}

/// A test of 32 bits of an argument.
#[derive(Debug, Clone, Copy)]
pub struct Test {
    offset: u32,
    mask: u32,
    value: u32,
}

pub fn masked(argument: u32, mask: i32, value: i32) -> Test {
    Test { offset: ARGUMENTS + 8 * argument, mask: mask as u32, value: value as u32 }
}

pub fn equals(argument: u32, value: i32) -> Test {
    masked(argument, !0, value)
}

pub fn equals_wide(argument: u32, value: u64) -> [Test; 2] {
    let high = equals(argument, (value >> 32) as i32);
    [equals(argument, value as i32), Test { offset: high.offset + 4, ..high }]
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Listener {
    Wanted,
    Unwanted,
}

/// Rules in order: the first that matches a call decides it. Any other call does not exist.
pub struct Filter(Vec<sock_filter>);

fn statement(code: u32, k: u32) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: 0, k }
}

fn load(offset: u32) -> sock_filter {
    statement(BPF_LD | BPF_W | BPF_ABS, offset)
}

fn skip_unless(value: u32, instructions: usize) -> sock_filter {
    sock_filter { jf: instructions as u8, ..statement(BPF_JMP | BPF_JEQ | BPF_K, value) }
}

fn decide(action: Action) -> sock_filter {
    let verdict = match action {
        Action::Allow => libc::SECCOMP_RET_ALLOW,
        Action::Fail(error) => libc::SECCOMP_RET_ERRNO | error as u32,
        Action::Pretend => libc::SECCOMP_RET_ERRNO,
        Action::Ask => libc::SECCOMP_RET_USER_NOTIF,
    };
    statement(BPF_RET | BPF_K, verdict)
}

impl Filter {
    pub fn new() -> io::Result<Self> {
        let mut password = [0; 8];
        io::Read::read_exact(&mut std::fs::File::open("/dev/urandom")?, &mut password)?;
        PASSWORD.store(u64::from_ne_bytes(password), Ordering::Relaxed);
        let native = sock_filter { jt: 1, ..skip_unless(ARCHITECTURE, 0) };
        Ok(Self(vec![load(ARCH), native, statement(BPF_RET | BPF_K, libc::SECCOMP_RET_KILL), load(NUMBER)]))
    }

    pub fn always(&mut self, calls: &[c_long], action: Action) {
        self.0.extend(calls.iter().flat_map(|call| [skip_unless(*call as u32, 1), decide(action)]));
    }

    pub fn when(&mut self, call: c_long, tests: &[Test], action: Action) {
        self.0.push(skip_unless(call as u32, 3 * tests.len() + 2));
        for (index, test) in tests.iter().enumerate() {
            let to_reload = 3 * (tests.len() - index - 1) + 1;
            let mask = statement(BPF_ALU | BPF_AND | BPF_K, test.mask);
            self.0.extend([load(test.offset), mask, skip_unless(test.value, to_reload)]);
        }
        self.0.extend([decide(action), load(NUMBER)]);
    }

    /// Lets these calls through when they are made with [`privileged`].
    pub fn reserve(&mut self, calls: &[c_long]) {
        for call in calls {
            self.when(*call, &equals_wide(5, PASSWORD.load(Ordering::Relaxed)), Action::Allow);
        }
    }

    /// Returns the descriptor on which [`Action::Ask`] asks, if one is wanted.
    pub fn install(mut self, listener: Listener) -> io::Result<Option<OwnedFd>> {
        self.0.push(decide(Action::Fail(libc::ENOSYS)));
        install(&mut self.0, listener)
    }
}

fn install(program: &mut [sock_filter], listener: Listener) -> io::Result<Option<OwnedFd>> {
    rustix::thread::set_no_new_privs(true)?;
    let program = libc::sock_fprog { len: program.len() as u16, filter: program.as_mut_ptr() };
    let try_with = |flags: libc::c_ulong| {
        // SAFETY: `program` points to that many instructions, which the kernel copies.
        checked(unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program) })
    };
    let flags = if listener == Listener::Wanted { libc::SECCOMP_FILTER_FLAG_NEW_LISTENER } else { 0 };
    // Before Linux 5.16 a filter also turns off speculation, which would slow programs unevenly.
    let result = try_with(flags | libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW).or_else(|_| try_with(flags))?;
    // SAFETY: with that flag the result is a new descriptor.
    Ok((listener == Listener::Wanted).then(|| unsafe { OwnedFd::from_raw_fd(result as i32) }))
}

/// Tries a filter that allows everything, on a thread that then ends.
pub fn works(listener: Listener) -> bool {
    let trial = move || install(&mut [decide(Action::Allow)], listener).is_ok();
    std::thread::Builder::new().spawn(trial).is_ok_and(|thread| thread.join().unwrap_or(false))
}

pub fn checked(result: c_long) -> io::Result<c_long> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

/// Makes a system call that the filter reserves for the supervisor.
///
/// # Safety
/// The arguments must be valid for the call.
pub unsafe fn privileged(call: c_long, [a, b, c]: [usize; 3]) -> io::Result<c_long> {
    // SAFETY: the caller vouches for the arguments, and no reserved call reads more than three.
    checked(unsafe { libc::syscall(call, a, b, c, 0usize, 0usize, PASSWORD.load(Ordering::Relaxed)) })
}

pub fn chmod(path: &Path, mode: u32) -> io::Result<()> {
    let path = CString::new(path.as_os_str().as_bytes())?;
    // SAFETY: `path` is a C string that outlives the call.
    unsafe {
        privileged(libc::SYS_fchmodat, [libc::AT_FDCWD as usize, path.as_ptr() as usize, mode as usize])
    }
    .map(drop)
}
