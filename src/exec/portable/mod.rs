//! The supervisor for any system. It enforces time and output limits and kills the process tree.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod tree;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use super::backstop::{Backstop, TICK};
use super::capture::{Capture, Stream};
use super::pool::Confinement;
use super::supervisor::{Executor, failed_to_start, retry_while_busy};
use super::wire::{CHUNK, Finish, Mode, Request, Setup};
use super::{Ending, Limit, Protection, scratch};
use crate::fault::{Fault, OrFault};
use tree::Tree;

/// How long to wait for the end of output, which a process that left the tree may be holding up.
const LINGER: Duration = Duration::from_secs(1);

pub struct Unconfined;

impl Confinement for Unconfined {
    fn protection(&self) -> Protection {
        Protection::None
    }

    fn mode(&self, _scratch: &Path) -> io::Result<Mode> {
        Ok(Mode::Portable)
    }

    fn kill_orphans(&self, _supervisor: u32, group: Option<u32>, _scratch: &Path) {
        group.into_iter().for_each(tree::kill_group);
    }
}

pub struct Portable {
    workspace: PathBuf,
    scratch: PathBuf,
}

type Piece = (Stream, Vec<u8>);

impl Portable {
    pub fn new(setup: &Setup) -> Self {
        Self { workspace: (&setup.workspace).into(), scratch: (&setup.scratch).into() }
    }

    /// Returns when the main process ends or a limit is passed.
    fn watch(
        &self,
        tree: &mut Tree,
        request: &Request,
        pieces: &Receiver<Piece>,
        capture: &mut Capture<'_>,
    ) -> io::Result<Option<Limit>> {
        let limits = &request.limits;
        let mut backstop = Backstop::new(request);
        let mut next_tick = Instant::now() + backstop.tick;
        let mut nap = Duration::from_micros(25);
        while !tree.has_ended()? && !capture.overflowed() {
            match pieces.recv_timeout(next_tick.saturating_duration_since(Instant::now())) {
                Ok((stream, bytes)) => capture.push(stream, &bytes)?,
                Err(RecvTimeoutError::Timeout) => {}
                // Both pipes have closed, so the program is most likely exiting.
                Err(RecvTimeoutError::Disconnected) => {
                    std::thread::sleep(nap);
                    nap = TICK.min(nap * 2);
                }
            }
            if Instant::now() < next_tick {
                continue;
            }
            next_tick = Instant::now() + backstop.tick;
            if tree::grader_has_gone() {
                return Err(io::ErrorKind::BrokenPipe.into());
            }
            let (cpu, activity) = tree.sample();
            if scratch::output_too_long(&self.scratch, &request.outputs, limits) {
                return Ok(Some(Limit::Output));
            } else if cpu > limits.cpu {
                return Ok(Some(Limit::Cpu));
            } else if backstop.expired_after(activity) {
                return Ok(Some(Limit::WallClock));
            }
        }
        Ok(None)
    }

    fn see_through(
        &self,
        mut tree: Tree,
        request: &Request,
        capture: &mut Capture<'_>,
    ) -> io::Result<Finish> {
        capture.announce(tree.child.id())?;
        let (sender, pieces) = sync_channel(4);
        forward(tree.child.stdout.take(), Stream::Stdout, sender.clone())?;
        forward(tree.child.stderr.take(), Stream::Stderr, sender)?;
        let stopped = self.watch(&mut tree, request, &pieces, capture)?;
        let Finish { ending, cpu } = tree.finish()?;
        let deadline = Instant::now() + LINGER;
        while !capture.overflowed()
            && let Ok((stream, bytes)) =
                pieces.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        {
            capture.push(stream, &bytes)?;
        }
        let exceeded = capture.overflowed().then_some(Limit::Output).or(stopped);
        let exceeded = exceeded.or((cpu > request.limits.cpu).then_some(Limit::Cpu));
        Ok(Finish { ending: exceeded.map_or(ending, Ending::Exceeded), cpu })
    }
}

impl Executor for Portable {
    fn input_file(&self) -> io::Result<File> {
        tempfile::tempfile_in(&self.workspace)
    }

    fn execute(
        &mut self,
        request: &Request,
        stdin: File,
        capture: &mut Capture<'_>,
    ) -> Result<Finish, Fault> {
        let mut command = Command::new(&request.program);
        command.args(&request.args).env_clear().envs(request.env.iter().cloned()).current_dir(&self.scratch);
        command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        tree::prepare(&mut command, request)?;
        match retry_while_busy(|| command.spawn(), |error| error) {
            Ok(child) => Tree::adopt(child)
                .and_then(|tree| self.see_through(tree, request, capture))
                .or_fault("watching a program"),
            Err(error) => failed_to_start(request, &self.workspace, &error),
        }
    }
}

fn forward(
    pipe: Option<impl Read + Send + 'static>,
    stream: Stream,
    to: SyncSender<Piece>,
) -> io::Result<()> {
    let mut pipe = pipe.ok_or(io::ErrorKind::BrokenPipe)?;
    let pump = move || {
        let mut buffer = vec![0; CHUNK];
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && to.send((stream, buffer[..length].to_vec())).is_ok()
        {}
    };
    std::thread::Builder::new().spawn(pump).map(drop)
}
