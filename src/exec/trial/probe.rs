//! Small, harmless misdeeds, which a copy of mazegrade attempts from inside a run.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use clap::ValueEnum;

use super::LIMITS;

pub const ARGUMENT: &str = "--internal-probe";

/// What a probe prints when it is refused, so that a probe that failed to start proves nothing.
pub const REFUSED: &[u8] = b"refused";

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum Probe {
    Behave,
    Read,
    Write,
    Delete,
    Chmod,
    Connect,
    #[cfg(unix)]
    ConnectLocally,
    #[cfg(unix)]
    Signal,
    #[cfg(unix)]
    LeaveGroup,
    Spin,
    Sleep,
    Print,
    Allocate,
    FillDisk,
    StartProcesses,
    StartThreads,
}

impl Probe {
    pub fn arguments(self, target: impl Into<OsString>) -> [OsString; 3] {
        let name = self.to_possible_value().unwrap_or_default();
        [ARGUMENT.into(), name.get_name().into(), target.into()]
    }

    /// Each stays within a few times its limit, in case nothing stops it.
    fn attempt(self, target: &Path) -> io::Result<()> {
        let linger = || thread::sleep(LIMITS.cpu * 5);
        let text = target.to_string_lossy();
        match self {
            Self::Behave => {
                thread::Builder::new().spawn(|| ())?;
                fs::write("file", "text")?;
                io::copy(&mut io::stdin(), &mut io::sink())?;
            }
            Self::Read => drop(fs::read(target)?),
            Self::Write => fs::write(target, "text")?,
            Self::Delete => fs::remove_file(target)?,
            Self::Chmod => {
                let mut permissions = target.metadata()?.permissions();
                permissions.set_readonly(true);
                fs::set_permissions(target, permissions)?;
            }
            Self::Connect => drop(std::net::TcpStream::connect(&*text)?),
            #[cfg(unix)]
            Self::ConnectLocally => drop(std::os::unix::net::UnixStream::connect(target)?),
            #[cfg(unix)]
            Self::Signal => {
                let pid = text.parse().ok().and_then(rustix::process::Pid::from_raw);
                rustix::process::test_kill_process(pid.ok_or(io::ErrorKind::InvalidInput)?)?;
            }
            #[cfg(unix)]
            Self::LeaveGroup => {
                let mut child =
                    std::os::unix::process::CommandExt::process_group(&mut sleeper()?, 0).spawn()?;
                let group = rustix::process::getpgid(Some(rustix::process::Pid::from_child(&child)));
                child.kill()?;
                if group? == rustix::process::getpgid(None)? {
                    return Err(io::ErrorKind::PermissionDenied.into());
                }
            }
            Self::Spin => {
                let started = Instant::now();
                while started.elapsed() < Duration::from_secs(60) {}
            }
            Self::Sleep => thread::sleep(Duration::from_secs(60)),
            Self::Print => io::stdout().write_all(&vec![b'x'; 2 * LIMITS.output as usize])?,
            Self::Allocate => drop(std::hint::black_box(vec![1u8; 2 * LIMITS.memory as usize])),
            Self::FillDisk => {
                let half = vec![1; LIMITS.disk as usize / 2];
                ["a", "b", "c"].iter().try_for_each(|name| fs::write(name, &half))?;
            }
            Self::StartProcesses => {
                (0..=LIMITS.processes).try_for_each(|_| sleeper()?.spawn().map(drop))?;
            }
            Self::StartThreads => {
                (0..=LIMITS.threads).try_for_each(|_| thread::Builder::new().spawn(linger).map(drop))?;
                linger();
            }
        }
        Ok(())
    }
}

fn sleeper() -> io::Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(Probe::Sleep.arguments("")).stdout(Stdio::null()).stderr(Stdio::null());
    Ok(command)
}

/// The whole life of a process that was started with [`Probe::arguments`].
pub fn main(mut arguments: impl Iterator<Item = OsString>) {
    let probe = arguments.next().and_then(|name| Probe::from_str(name.to_str()?, false).ok());
    if let Some((probe, target)) = probe.zip(arguments.next())
        && probe.attempt(target.as_ref()).is_err()
    {
        let _ = io::stdout().write_all(REFUSED).and_then(|()| io::stdout().flush());
    }
}
