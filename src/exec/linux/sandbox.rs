//! The sandboxed supervisor: it confines itself once, then starts and watches each run.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::fd::{AsFd, FromRawFd, OwnedFd};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{OFlags, SealFlags, fcntl_add_seals, fcntl_setfl};
use rustix::io::Errno;
use rustix::pipe::{PipeFlags, pipe_with};
use rustix::process::{Gid, Resource, Uid, getrlimit};
use rustix::thread::{self, CapabilitySet, CapabilitySets};

use super::access::Rulesets;
use super::health::Health;
use super::meter::Meter;
use super::seccomp::{Listener, checked, privileged};
use super::spawn::{self, Cell, Failure, Plan};
use super::sweep::OpenFolders;
use super::{policy, referee, spare};
use crate::exec::capture::{Capture, Stream};
use crate::exec::supervisor::{Executor, failed_to_start, retry_while_busy};
use crate::exec::unix::{self, Ceilings};
use crate::exec::wire::{CHUNK, Finish, Request, Setup};
use crate::exec::{Ending, Limit};
use crate::fault::{Fault, OrFault};

/// At the start, and after a small write, output is left to gather in the pipe for this long.
/// Waking for every line would cost the program more than the line did.
const NAP: Duration = Duration::from_millis(3);
const SMALL_WRITE: usize = 1024;

enum Guard {
    Landlock(Rulesets),
    Spare(OpenFolders),
}

pub struct Sandbox {
    workspace: PathBuf,
    scratch: PathBuf,
    guard: Guard,
    ceilings: Ceilings,
    health: Health,
    signals: OwnedFd,
    listener: Option<OwnedFd>,
    buffer: Vec<u8>,
}

/// The processes of one run. Dropping it kills and reaps them.
struct Run {
    group: i32,
    ending: Option<Ending>,
    cpu: Duration,
    peak_resident: u64,
    is_over: bool,
}

impl Sandbox {
    pub fn landlocked(setup: &Setup, abi: i32, private: &[OsString]) -> Result<Self, Fault> {
        let enter = || {
            let rulesets = Rulesets::new(abi, setup.workspace.as_ref(), setup.scratch.as_ref(), private);
            drop_capabilities()?;
            Ok(Guard::Landlock(rulesets))
        };
        Self::new(setup, enter).or_fault("setting up the sandbox")
    }

    pub fn as_spare_uid(setup: &Setup, uid: u32, open_folders: &[OsString]) -> Result<Self, Fault> {
        let enter = || spare::act_as(uid).map(|()| Guard::Spare(OpenFolders::new(uid, open_folders)));
        Self::new(setup, enter).or_fault("setting up the sandbox")
    }

    fn new(setup: &Setup, enter: impl FnOnce() -> io::Result<Guard>) -> io::Result<Self> {
        // Out of memory, the kernel should take a student's program before anything of the user's.
        let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
        super::fix_addresses();
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        std::env::set_current_dir(&setup.scratch)?;
        // Programs inherit ignored signals. We block the first, and libc will not touch the others.
        for signal in [libc::SIGPIPE, 32, 33] {
            let default_action = [0usize; 4];
            // SAFETY: the kernel reads no more than these zeroes, and the mask is 8 bytes long.
            unsafe { libc::syscall(libc::SYS_rt_sigaction, signal, &default_action, 0usize, 8usize) };
        }
        let blocked = spawn::block_only(&[libc::SIGCHLD, libc::SIGPIPE]);
        // SAFETY: the set is valid, and a result that is not negative is a new descriptor.
        let signals = unsafe {
            OwnedFd::from_raw_fd(checked(libc::signalfd(-1, &blocked, libc::SFD_CLOEXEC).into())? as i32)
        };
        let guard = enter()?;
        let listener = match &guard {
            Guard::Landlock(rulesets) => policy::filter(Some(rulesets.abi))?.install(Listener::Wanted)?,
            Guard::Spare(_) => policy::filter(None)?.install(Listener::Unwanted)?,
        };
        Ok(Self {
            workspace: (&setup.workspace).into(),
            scratch: (&setup.scratch).into(),
            guard,
            ceilings: Ceilings::read(),
            health: Health::new(),
            signals,
            listener,
            buffer: vec![0; CHUNK],
        })
    }

    fn cell(&mut self, request: &Request) -> Result<Cell<'_>, Fault> {
        Ok(match &mut self.guard {
            Guard::Landlock(rulesets) => Cell::Landlock(rulesets.granting(&request.readable)?),
            Guard::Spare(folders) => {
                let staged =
                    request.readable.iter().map(Path::new).filter(|path| path.starts_with(&self.workspace));
                let groups = staged.map(|folder| folder.metadata().map(|folder| Gid::from_raw(folder.gid())));
                let groups = groups.collect::<io::Result<_>>().or_fault("finding a staged program")?;
                // Far enough past the limits that the meter sees them broken.
                let tasks = 2 * (u64::from(request.limits.processes) + u64::from(request.limits.threads));
                let tasks = tasks.min(getrlimit(Resource::Nproc).maximum.unwrap_or(u64::MAX));
                Cell::Spare { uid: Uid::from_raw(folders.uid), groups, tasks }
            }
        })
    }

    /// Returns when the main process ends or a limit is passed.
    fn watch(
        &mut self,
        run: &mut Run,
        request: &Request,
        pipes: &mut [(Stream, Option<OwnedFd>); 2],
        capture: &mut Capture<'_>,
    ) -> io::Result<Option<Limit>> {
        let open_folders = if let Guard::Spare(folders) = &self.guard { Some(folders) } else { None };
        let mut meter = Meter::new(request, &self.scratch, open_folders, run.group);
        let grader = io::stdin();
        let mut now = Instant::now();
        let (mut next_tick, mut napping) = (now + meter.interval(), true);
        loop {
            let mut sources = vec![self.signals.as_fd(), grader.as_fd()];
            sources.extend(self.listener.as_ref().map(AsFd::as_fd));
            sources.extend(
                pipes.iter().filter(|_| !napping).filter_map(|(_, pipe)| Some(pipe.as_ref()?.as_fd())),
            );
            let mut events: Vec<_> =
                sources.iter().map(|source| PollFd::new(source, PollFlags::IN)).collect();
            let patience = if napping { NAP } else { next_tick.saturating_duration_since(now) };
            let patience = patience.try_into().map_err(io::Error::other)?;
            rustix::io::retry_on_intr(|| poll(&mut events, Some(&patience)))?;
            let ready = |index: usize| !events[index].revents().is_empty();
            // The grader says nothing during a run, so this is the end of its pipe.
            if ready(1) {
                return Err(ErrorKind::BrokenPipe.into());
            }
            if let Some(listener) = self.listener.as_ref().filter(|_| ready(2)) {
                referee::answer(listener, run.group, &self.scratch);
            }
            if ready(0) {
                rustix::io::read(&self.signals, &mut self.buffer[..])?;
                run.reap_ended()?;
                if run.ending.is_some() {
                    return Ok(None);
                }
            }
            let copied = copy_output(pipes, &mut self.buffer, capture)?;
            if capture.overflowed() {
                return Ok(Some(Limit::Output));
            }
            napping = (1..SMALL_WRITE).contains(&copied);
            now = Instant::now();
            if now >= next_tick {
                if let Some(limit) = meter.tick(run.cpu)? {
                    return Ok(Some(limit));
                }
                now = Instant::now();
                next_tick = now + meter.interval();
            }
        }
    }

    fn see_through(
        &mut self,
        mut run: Run,
        request: &Request,
        [stdout, stderr]: [OwnedFd; 2],
        capture: &mut Capture<'_>,
    ) -> io::Result<Finish> {
        let mut pipes = [(Stream::Stdout, Some(stdout)), (Stream::Stderr, Some(stderr))];
        let stopped = self.watch(&mut run, request, &mut pipes, capture)?;
        let left_behind = run.end()?;
        while copy_output(&mut pipes, &mut self.buffer, capture)? > 0 && !capture.overflowed() {}

        // A run that ends between two ticks gets the verdict that it would have got at the next.
        let limits = &request.limits;
        let planted =
            if let Guard::Spare(folders) = &self.guard { folders.planted_bytes(limits.disk) } else { 0 };
        let checks = [
            (capture.overflowed(), Limit::Output),
            (left_behind >= limits.processes, Limit::Processes),
            (run.peak_resident > limits.memory, Limit::Memory),
            (planted > limits.disk, Limit::Disk),
            (run.cpu > limits.cpu, Limit::Cpu),
        ];
        let exceeded = checks.into_iter().find(|(broken, _)| *broken).map(|(_, limit)| limit);
        let exceeded = if stopped == Some(Limit::Cpu) { exceeded.or(stopped) } else { stopped.or(exceeded) };
        let ending = exceeded.map(Ending::Exceeded).or(run.ending.take()).ok_or(ErrorKind::NotFound)?;
        Ok(Finish { ending, cpu: run.cpu })
    }
}

impl Executor for Sandbox {
    fn input_file(&self) -> io::Result<File> {
        let flags = (libc::MFD_CLOEXEC | libc::MFD_ALLOW_SEALING) as usize;
        // SAFETY: the name is a C string, and the result is a new descriptor.
        unsafe {
            Ok(File::from_raw_fd(
                privileged(libc::SYS_memfd_create, [c"input".as_ptr() as usize, flags, 0])? as _
            ))
        }
    }

    fn execute(
        &mut self,
        request: &Request,
        stdin: File,
        capture: &mut Capture<'_>,
    ) -> Result<Finish, Fault> {
        let rlimits = self.ceilings.rlimits(request, request.limits.disk)?;
        self.health.before(request.purpose);
        fcntl_add_seals(&stdin, SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK)
            .or_fault("sealing input")?;
        let (stdout, stdout_writer) = output_pipe().or_fault("making a pipe")?;
        let (stderr, stderr_writer) = output_pipe().or_fault("making a pipe")?;
        let stdio = [stdin.as_fd(), stdout_writer.as_fd(), stderr_writer.as_fd()];
        let plan = Plan { request, stdio, rlimits: &rlimits, cell: self.cell(request)? };
        let group = match retry_while_busy(|| spawn::spawn(&plan), Failure::error) {
            Ok(group) => group,
            Err(Failure::Exec(error)) => return failed_to_start(request, &self.workspace, &error),
            Err(Failure::Setup(error)) => return Err(error).or_fault("starting a sandboxed process"),
        };
        drop((stdin, stdout_writer, stderr_writer));

        let run = Run { group, ending: None, cpu: Duration::ZERO, peak_resident: 0, is_over: false };
        let finish = self.see_through(run, request, [stdout, stderr], capture);
        if let Guard::Spare(folders) = &mut self.guard {
            folders.sweep().or_fault("removing a program's files from the shared temporary folders")?;
        }
        let finish = finish.or_fault("watching a program")?;
        self.health.after(request.purpose, &finish.ending)?;
        Ok(finish)
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        // Removing the workspace takes root again.
        if let Guard::Spare(_) = self.guard {
            let _ = thread::set_thread_res_uid(None, Uid::ROOT, None);
        }
    }
}

impl Run {
    /// Reaps one process, and says whether there was one.
    fn reap(&mut self, flags: i32) -> io::Result<bool> {
        let reaped = match unix::reap(-1, flags | libc::__WALL) {
            Err(error) if error.raw_os_error() == Some(libc::ECHILD) => {
                self.is_over = true;
                None
            }
            result => result?,
        };
        let Some(reaped) = reaped else { return Ok(false) };
        self.cpu += reaped.cpu;
        self.peak_resident = self.peak_resident.max(reaped.peak_resident << 10);
        if reaped.pid == self.group {
            self.ending = Some(reaped.ending);
        }
        Ok(true)
    }

    fn reap_ended(&mut self) -> io::Result<()> {
        while self.ending.is_none() && self.reap(libc::WNOHANG)? {}
        Ok(())
    }

    /// Kills whatever is left, and counts it. As subreaper we inherit every orphan.
    fn end(&mut self) -> io::Result<u32> {
        let mut count = u32::from(!self.is_over && self.reap(libc::WNOHANG)?);
        if !self.is_over {
            // SAFETY: no memory is involved.
            let _ = unsafe { privileged(libc::SYS_kill, [-self.group as usize, libc::SIGKILL as usize, 0]) };
            while self.reap(0)? {
                count += 1;
            }
        }
        Ok(count)
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

/// Only our end is non-blocking.
fn output_pipe() -> io::Result<(OwnedFd, OwnedFd)> {
    let (reader, writer) = pipe_with(PipeFlags::CLOEXEC)?;
    fcntl_setfl(&reader, OFlags::NONBLOCK)?;
    Ok((reader, writer))
}

/// Reads once from each open pipe, and returns the number of bytes.
fn copy_output(
    pipes: &mut [(Stream, Option<OwnedFd>); 2],
    buffer: &mut [u8],
    capture: &mut Capture<'_>,
) -> io::Result<usize> {
    let mut copied = 0;
    for (stream, pipe) in pipes {
        match pipe.as_ref().map(|pipe| rustix::io::read(pipe, &mut *buffer)) {
            None | Some(Err(Errno::AGAIN)) => {}
            Some(Ok(0)) => *pipe = None,
            Some(length) => {
                capture.push(*stream, &buffer[..length?])?;
                copied += length?;
            }
        }
    }
    Ok(copied)
}

/// Root keeps its uid, but neither it nor anything it starts has any of root's powers.
fn drop_capabilities() -> io::Result<()> {
    // An ordinary user may not shrink this set, and has no need to.
    for capability in (0..64).map(|bit| CapabilitySet::from_bits_retain(1 << bit)) {
        if thread::remove_capability_from_bounding_set(capability).is_err() {
            break;
        }
    }
    let none = CapabilitySet::empty();
    Ok(thread::set_capabilities(
        None,
        CapabilitySets { effective: none, permitted: none, inheritable: none },
    )?)
}
