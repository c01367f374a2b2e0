//! The system calls that a run may make. Any other fails as if the kernel were too old for it,
//! which closes `io_uring`, System V IPC, namespaces, key rings and whatever comes next.

use landlock::ABI;
use libc::*;

use super::seccomp::Action::{Allow, Ask, Fail, Pretend};
use super::seccomp::{Filter, equals, equals_wide, masked};

#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    // Descriptors
    SYS_read, SYS_write, SYS_close, SYS_lseek, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv,
    SYS_pwritev, SYS_dup, SYS_dup3, SYS_pipe2, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl,
    SYS_epoll_pwait, SYS_eventfd2, SYS_signalfd4, SYS_timerfd_create, SYS_timerfd_settime, SYS_timerfd_gettime,
    SYS_recvfrom, SYS_recvmsg, SYS_shutdown, SYS_getsockname, SYS_getpeername, SYS_getsockopt,
    SYS_copy_file_range,
    // Memory
    SYS_mmap, SYS_munmap, SYS_mprotect, SYS_brk, SYS_mremap, SYS_madvise, SYS_msync, SYS_mincore, SYS_membarrier,
    SYS_get_mempolicy,
    // Files, which Landlock or the uid confines
    SYS_openat, SYS_newfstatat, SYS_fstat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2,
    SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_mknodat, SYS_unlinkat,
    SYS_renameat2, SYS_linkat, SYS_symlinkat, SYS_ftruncate, SYS_truncate, SYS_fsync, SYS_fdatasync, SYS_flock,
    SYS_umask, SYS_landlock_create_ruleset, SYS_landlock_add_rule, SYS_landlock_restrict_self,
    // Processes and threads
    SYS_execve, SYS_execveat, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex, SYS_set_tid_address,
    SYS_set_robust_list, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity, SYS_sched_getparam,
    SYS_sched_getscheduler, SYS_sched_get_priority_max, SYS_sched_get_priority_min, SYS_getpriority, SYS_getcpu,
    SYS_personality, SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getrusage, SYS_times,
    // Identity, which cannot change without a capability
    SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_capget,
    SYS_setuid, SYS_setgid, SYS_setreuid, SYS_setregid, SYS_setresuid, SYS_setresgid, SYS_setgroups,
    // Its own signals, and time
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigpending, SYS_rt_sigsuspend,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall, SYS_nanosleep, SYS_clock_nanosleep,
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_getitimer, SYS_setitimer, SYS_timer_create,
    SYS_timer_settime, SYS_timer_gettime, SYS_timer_getoverrun, SYS_timer_delete, SYS_uname, SYS_sysinfo,
    SYS_getrandom,
];

/// Calls whose names or numbers differ between architectures.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
mod arch {
    use libc::*;
    pub const HARMLESS: &[c_long] = &[
        SYS_open, SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_mkdir, SYS_rmdir,
        SYS_mknod, SYS_unlink, SYS_rename, SYS_renameat, SYS_link, SYS_symlink, SYS_dup2, SYS_pipe, SYS_poll,
        SYS_select, SYS_epoll_create, SYS_epoll_wait, SYS_eventfd, SYS_fork, SYS_vfork, SYS_arch_prctl,
        SYS_getpgrp, SYS_getrlimit, SYS_setrlimit, SYS_alarm, SYS_pause, SYS_time, SYS_sendfile, SYS_fadvise64,
    ];
    pub const OPEN: &[(c_long, u32)] = &[(SYS_openat, 2), (SYS_open, 1)];
    pub const CHMOD: &[c_long] = &[SYS_fchmod, SYS_fchmodat, SYS_chmod];
    pub const METADATA: &[c_long] = &[SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat];
}

#[cfg(not(target_arch = "x86_64"))]
mod arch {
    use libc::*;
    /// `renameat`, `sendfile`, `getrlimit`, `setrlimit` and `fadvise64`, which libc does not all name.
    pub const HARMLESS: &[c_long] = &[38, 71, 163, 164, 223];
    pub const OPEN: &[(c_long, u32)] = &[(SYS_openat, 2)];
    pub const CHMOD: &[c_long] = &[SYS_fchmod, SYS_fchmodat];
    pub const METADATA: &[c_long] = &[];
}

pub use arch::CHMOD;

/// The first argument of each names the target.
const SIGNALLING: &[c_long] = &[SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo];

#[rustfmt::skip]
const ATTRIBUTES: &[c_long] = &[
    SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SYS_getxattr, SYS_lgetxattr, SYS_fgetxattr, SYS_listxattr,
    SYS_llistxattr, SYS_flistxattr, SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr,
];

/// `landlock` is `None` under a spare uid, where ordinary permissions guard files and processes.
pub fn filter(landlock: Option<ABI>) -> std::io::Result<Filter> {
    let mut filter = Filter::new()?;
    filter.reserve(&[SYS_setpgid, SYS_kill, SYS_memfd_create, SYS_ioctl, SYS_fchmodat]);
    descriptors(&mut filter);
    processes(&mut filter);

    // Landlock covers none of these, and build tools stop if they fail.
    filter.always(CHMOD, if landlock.is_some() { Ask } else { Allow });
    filter.always(&[SYS_fchown, SYS_fchownat, SYS_utimensat], Pretend);
    filter.always(arch::METADATA, Pretend);
    filter.always(ATTRIBUTES, Fail(EOPNOTSUPP));
    // It takes space without making the file any longer. Libraries fall back on writing.
    filter.always(&[SYS_fallocate], Fail(EOPNOTSUPP));

    if landlock.is_some() {
        // C's `tmpfile` ignores `TMPDIR`, and asks for a nameless file in `/tmp`.
        let nameless = O_TMPFILE | O_EXCL | O_RDWR;
        filter.when(SYS_openat, &[masked(2, nameless | O_WRONLY | O_APPEND, nameless)], Ask);
    }
    filter.always(SIGNALLING, if landlock.is_some_and(|abi| abi < ABI::V6) { Ask } else { Allow });
    if landlock.is_some_and(|abi| abi < ABI::V3) {
        filter.always(&[SYS_truncate], Fail(EACCES));
        for &(open, flags) in arch::OPEN {
            for without_writing in [O_RDONLY, O_WRONLY | O_RDWR] {
                let mask = O_TRUNC | O_WRONLY | O_RDWR;
                filter.when(open, &[masked(flags, mask, O_TRUNC | without_writing)], Fail(EACCES));
            }
        }
    }
    filter.always(HARMLESS, Allow);
    filter.always(arch::HARMLESS, Allow);
    Ok(filter)
}

fn descriptors(filter: &mut Filter) {
    // Not those that signal another process, watch a folder or enlarge a pipe.
    filter.when(SYS_fcntl, &[masked(1, !7, 0)], Allow);
    for command in [F_DUPFD_CLOEXEC, F_OFD_GETLK, F_OFD_SETLK, F_OFD_SETLKW, F_GETPIPE_SZ] {
        filter.when(SYS_fcntl, &[equals(1, command)], Allow);
    }
    filter.when(SYS_fcntl, &[equals(1, F_ADD_SEALS)], Allow);
    filter.always(&[SYS_fcntl], Fail(EINVAL));
    for request in [FIONREAD, FIONBIO, FIOCLEX, FIONCLEX] {
        filter.when(SYS_ioctl, &[equals(1, request as _)], Allow);
    }
    filter.always(&[SYS_ioctl], Fail(ENOTTY));
    // A private table of descriptors would hide open files from the disk limit.
    filter.when(SYS_close_range, &[masked(2, CLOSE_RANGE_UNSHARE as _, 0)], Allow);

    // A connected pair is only a pipe. A datagram pair could still send to any address.
    for kind in [SOCK_STREAM, SOCK_SEQPACKET] {
        filter.when(SYS_socketpair, &[equals(0, AF_UNIX), masked(1, 0xf, kind)], Allow);
    }
    filter.when(SYS_sendto, &equals_wide(4, 0), Allow);
    filter.always(&[SYS_socket, SYS_socketpair, SYS_sendto], Fail(EACCES));
}

fn processes(filter: &mut Filter) {
    // Only three kinds of child exist, which the meter can tell apart: a thread, a copy, and a
    // process that borrows its parent's memory.
    let namespaces = CLONE_NEWNS
        | CLONE_NEWCGROUP
        | CLONE_NEWUTS
        | CLONE_NEWIPC
        | CLONE_NEWUSER
        | CLONE_NEWPID
        | CLONE_NEWNET;
    let thread = CLONE_THREAD | CLONE_FILES;
    for (mask, value) in
        [(thread, thread), (CLONE_THREAD | CSIGNAL, SIGCHLD), (CLONE_THREAD | CLONE_VM, CLONE_VM)]
    {
        filter.when(SYS_clone, &[masked(0, namespaces | CLONE_PARENT | mask, value)], Allow);
    }
    filter.always(&[SYS_clone], Fail(EPERM));
    filter.always(&[SYS_setpgid, SYS_setsid, SYS_setpriority, SYS_sched_setaffinity], Pretend);
    filter.when(SYS_prlimit64, &[equals(0, 0)], Allow);
    filter.always(&[SYS_prlimit64], Fail(EPERM));

    // The leak checker traces its own threads. Landlock or the uid keeps tracing inside the run.
    filter.when(SYS_ptrace, &[equals(0, PTRACE_TRACEME as _)], Fail(EPERM));
    filter.always(&[SYS_ptrace], Allow);

    const SVE_GET_VL: c_int = 51;
    let options = [PR_SET_NAME, PR_GET_NAME, PR_GET_DUMPABLE, PR_SET_PTRACER, PR_SET_PDEATHSIG, SVE_GET_VL];
    for option in options {
        filter.when(SYS_prctl, &[equals(0, option)], Allow);
    }
    filter.always(&[SYS_prctl], Fail(EINVAL));
}
