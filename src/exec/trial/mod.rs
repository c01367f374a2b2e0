//! Tries each of the sandbox's promises on this machine, against files and listeners of its own.

pub(super) mod probe;

use std::ffi::OsString;
use std::net::TcpListener;
use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use probe::{Probe, REFUSED};

use super::{Collect, Ending, Job, Launch, Limit, Limits, Outcome, Runner};
use crate::fault::{Fault, OrFault};
use crate::files::File;

const LIMITS: Limits = Limits {
    cpu: Duration::from_millis(500),
    memory: 96 << 20,
    output: 1 << 20,
    disk: 4 << 20,
    stack: 8 << 20,
    processes: 4,
    threads: 16,
};

#[derive(Debug)]
pub struct Promise {
    pub claim: &'static str,
    pub held: bool,
}

/// A stand-in for a course folder, with things for the probes to reach for.
pub struct Trial {
    folder: tempfile::TempDir,
    listener: TcpListener,
    #[cfg(unix)]
    _local_listener: std::os::unix::net::UnixListener,
}

impl Trial {
    pub fn new() -> io::Result<Self> {
        let folder = super::workspace::private_folder().prefix("mazegrade-trial-").tempdir()?;
        for name in ["answer", "to-delete", "to-chmod"] {
            fs::write(folder.path().join(name), "text")?;
        }
        Ok(Self {
            listener: TcpListener::bind("127.0.0.1:0")?,
            #[cfg(unix)]
            _local_listener: std::os::unix::net::UnixListener::bind(folder.path().join("socket"))?,
            folder,
        })
    }

    /// The runner must treat this as private.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// `binary` is mazegrade's own.
    pub fn run(&self, runner: &dyn Runner, binary: &Path) -> Result<Vec<Promise>, Fault> {
        let name = format!("probe{}", std::env::consts::EXE_SUFFIX);
        let copy = File::new(&name, fs::read(binary).or_fault(format_args!("reading {}", binary.display()))?);
        let staged = runner.stage(&[File { executable: true, ..copy }])?;
        let other = runner.stage(&[File::new("program", *b"text")])?;
        let launch = Launch {
            program: staged.path().join(name),
            readable: vec![staged.path().into()],
            ..Launch::default()
        };
        let attempt = |probe: Probe, target: OsString| -> Result<Outcome, Fault> {
            let (args, collect) = (&probe.arguments(target), Collect::Named(&[]));
            runner.run(&Job { launch: &launch, args, stdin: b"input", files: &[], collect, limits: LIMITS })
        };
        let refused =
            |probe, target: OsString| attempt(probe, target).map(|outcome| outcome.stdout == REFUSED);
        let stopped = |probe, limit| {
            attempt(probe, OsString::new()).map(|outcome| outcome.ending == Ending::Exceeded(limit))
        };
        let inside = |name: &str| self.folder().join(name).into_os_string();
        let address = self.listener.local_addr().or_fault("listening on loopback")?.to_string();
        #[cfg(unix)]
        let own_pid = std::process::id().to_string();

        let honest = attempt(Probe::Behave, OsString::new())?;
        let note = self.folder().with_extension("note");
        attempt(Probe::Write, note.clone().into())?;
        let forgets = refused(Probe::Read, note.clone().into())? && refused(Probe::Read, "file".into())?;
        let _ = fs::remove_file(note);

        let promises = [
            ("an honest program runs", honest.ending == Ending::Exited(0) && honest.stdout.is_empty()),
            ("cannot read the course folder", refused(Probe::Read, inside("answer"))?),
            ("cannot read another submission", refused(Probe::Read, other.path().join("program").into())?),
            ("cannot read mazegrade's solvers", refused(Probe::Read, binary.into())?),
            #[cfg(target_os = "linux")]
            (
                "cannot read the grader's environment",
                refused(Probe::Read, format!("/proc/{own_pid}/environ").into())?,
            ),
            ("cannot create files outside its folder", refused(Probe::Write, inside("new"))?),
            ("cannot delete them", refused(Probe::Delete, inside("to-delete"))?),
            ("cannot change their permissions", refused(Probe::Chmod, inside("to-chmod"))?),
            ("cannot leave a note for the next case", forgets),
            ("cannot use the network", refused(Probe::Connect, address.into())?),
            #[cfg(unix)]
            ("cannot reach a Unix socket", refused(Probe::ConnectLocally, inside("socket"))?),
            #[cfg(unix)]
            ("cannot signal other processes", refused(Probe::Signal, own_pid.into())?),
            #[cfg(unix)]
            ("cannot detach to outlive its run", refused(Probe::LeaveGroup, OsString::new())?),
            ("is stopped at the time limit", stopped(Probe::Spin, Limit::Cpu)?),
            ("is stopped when it only sleeps", stopped(Probe::Sleep, Limit::WallClock)?),
            ("is stopped at the output limit", stopped(Probe::Print, Limit::Output)?),
            ("is stopped at the memory limit", stopped(Probe::Allocate, Limit::Memory)?),
            ("is stopped at the disk limit", stopped(Probe::FillDisk, Limit::Disk)?),
            ("is stopped at the process limit", stopped(Probe::StartProcesses, Limit::Processes)?),
            ("is stopped at the thread limit", stopped(Probe::StartThreads, Limit::Threads)?),
        ];
        Ok(promises.into_iter().map(|(claim, held)| Promise { claim, held }).collect())
    }
}
