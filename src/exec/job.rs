//! What a runner is asked to do, and what it reports.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::fault::Fault;
use crate::files::File;

/// Runs programs. Any number of threads may call it at once.
pub trait Runner: Send + Sync {
    /// Runs `job` in a fresh scratch folder, which is its working folder, `HOME` and `TMPDIR`.
    fn run(&self, job: &Job<'_>) -> Result<Outcome, Fault>;

    /// Puts files where a job can read and execute them, but only if its [`Launch`] names them.
    fn stage(&self, files: &[File]) -> Result<Staged, Fault>;

    fn protection(&self) -> Protection;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Protection {
    Landlock,
    SpareUid,
    None,
}

impl Protection {
    pub fn name(self) -> &'static str {
        match self {
            Self::Landlock => "landlock",
            Self::SpareUid => "spare-uid",
            Self::None => "none",
        }
    }
}

/// A folder of staged files, removed when dropped.
#[derive(Debug)]
pub struct Staged(pub(super) tempfile::TempDir);

impl Staged {
    pub fn path(&self) -> &Path {
        self.0.path()
    }
}

/// How to start a program, whatever its input.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Launch {
    /// Absolute, or relative to the scratch folder.
    pub program: PathBuf,
    pub args: Vec<OsString>,
    /// Added to, or replacing parts of, the fixed clean environment.
    pub env: Vec<(OsString, OsString)>,
    /// Staged folders and toolchain folders that it may read and execute, besides the system's.
    pub readable: Vec<PathBuf>,
    pub purpose: Purpose,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Purpose {
    /// A solver or a checker.
    #[default]
    Run,
    /// A program built with AddressSanitizer, whose leak check traces its own threads.
    SanitizedRun,
    /// A compiler or a build command.
    Build,
}

#[derive(Debug, Clone, Copy)]
pub struct Job<'a> {
    pub launch: &'a Launch,
    /// They follow the launch's own arguments.
    pub args: &'a [OsString],
    pub stdin: &'a [u8],
    /// Written to the scratch folder first.
    pub files: &'a [File],
    pub collect: Collect<'a>,
    pub limits: Limits,
}

/// Which files to read back from the scratch folder. Only regular files count.
#[derive(Debug, Clone, Copy)]
pub enum Collect<'a> {
    /// Those of these paths that exist. Each is held to the output limit.
    Named(&'a [&'a str]),
    /// Every file at any depth.
    Everything,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Limits {
    /// CPU time of all its processes together.
    pub cpu: Duration,
    /// Bytes resident in all its processes together.
    pub memory: u64,
    /// Bytes on stdout, on stderr, or in a collected file.
    pub output: u64,
    /// Bytes in the scratch folder, beyond the files that the job was given.
    pub disk: u64,
    /// Bytes of stack for the main thread.
    pub stack: u64,
    pub processes: u32,
    pub threads: u32,
}

#[derive(Debug, Clone)]
pub struct Outcome {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    /// The first and last 32 KiB.
    pub stderr: Vec<u8>,
    pub files: Vec<File>,
    pub cpu: Duration,
}

#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    /// The file is no program for this machine, or its interpreter is missing.
    NotExecutable(String),
    /// Something other than a regular file stands where a named file was to be collected.
    IrregularFile(String),
    Exceeded(Limit),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Limit {
    Cpu,
    /// The backstop for programs that sleep or wait. It is never cached.
    WallClock,
    Memory,
    Output,
    Disk,
    Processes,
    Threads,
}
