//! Runs one step of a build, and decides whose fault it is when the step fails.

use std::ffi::OsString;

use serde::{Deserialize, Serialize};

use super::Builder;
use crate::config::units::{Size, Time};
use crate::exec::{Collect, Ending, Job, Launch, Limit};
use crate::fault::Fault;
use crate::files::File;
use crate::text;

/// What a tool says, at the end of a line, when the machine is at fault.
const MACHINE_TROUBLE: [&str; 5] = [
    "No space left on device",
    "Disk quota exceeded",
    "Too many open files in system",
    "Killed signal terminated program cc1plus",
    "Killed signal terminated program cc1",
];

/// As much as the runner keeps of stderr.
const STDOUT_KEPT: usize = 64 << 10;

/// Why a build went no further.
#[derive(Debug, Clone)]
pub enum Stop {
    Rejected(Rejection),
    Fault(Fault),
}

/// A failure that is the submission's.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Rejection {
    pub log: String,
    /// Set when the log does not say what went wrong.
    pub reason: Option<String>,
    /// The step was killed by the clock, which may not happen next time.
    pub stalled: bool,
}

impl Stop {
    pub fn rejected(reason: String) -> Self {
        Self::Rejected(Rejection { reason: Some(reason), ..Rejection::default() })
    }
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// What a step that succeeded left behind.
pub struct Output {
    pub files: Vec<File>,
    pub log: String,
}

impl Builder<'_> {
    pub(super) fn step(
        &self,
        launch: &Launch,
        args: &[String],
        files: &[File],
        collect: Collect,
    ) -> Result<Output, Stop> {
        let args: Vec<OsString> = args.iter().map(OsString::from).collect();
        let limits = self.limits;
        let outcome = self.runner.run(&Job { launch, args: &args, stdin: &[], files, collect, limits })?;
        let stdout = &outcome.stdout[..outcome.stdout.len().min(STDOUT_KEPT)];
        let log = text::decode(&[stdout, &outcome.stderr].concat()).into_owned();
        let tool = launch.program.display();
        let reason = match &outcome.ending {
            Ending::Exited(0) => return Ok(Output { files: outcome.files, log }),
            Ending::Exited(_) => match log.lines().find(|line| is_machine_trouble(line)) {
                Some(line) => {
                    return Err(
                        Fault(format!("the build could not finish: {}", text::snippet(line, 200))).into()
                    );
                }
                None => None,
            },
            // A relative program is a script of the student's.
            Ending::NotExecutable(why) if launch.program.is_relative() => {
                Some(format!("{tool} cannot be started: {why}"))
            }
            Ending::Signalled(signal) if launch.program.is_relative() => {
                Some(format!("{tool} was ended by signal {signal}"))
            }
            Ending::NotExecutable(why) => return Err(Fault(format!("cannot start {tool}: {why}")).into()),
            Ending::Signalled(signal) => {
                return Err(Fault(format!("{tool} was ended by signal {signal}")).into());
            }
            Ending::IrregularFile(name) => Some(format!("the build did not leave a regular file at {name}")),
            Ending::Exceeded(limit) => Some(format!(
                "the build was stopped because it {}",
                match limit {
                    Limit::Cpu => format!("used more than {} of CPU time", Time(limits.cpu)),
                    Limit::WallClock => "waited for too long".into(),
                    Limit::Memory => format!("used more than {} of memory", Size(limits.memory)),
                    Limit::Output => format!("produced more than {}", Size(limits.output)),
                    Limit::Disk => format!("wrote more than {}", Size(limits.disk)),
                    Limit::Processes => format!("ran more than {} processes at once", limits.processes),
                    Limit::Threads => format!("ran more than {} threads at once", limits.threads),
                }
            )),
        };
        let stalled = outcome.ending == Ending::Exceeded(Limit::WallClock);
        Err(Stop::Rejected(Rejection { log, reason, stalled }))
    }

    /// A step that makes the one file `name`.
    pub(super) fn make(
        &self,
        launch: &Launch,
        args: &[String],
        files: &[File],
        name: &str,
    ) -> Result<(File, String), Stop> {
        let Output { mut files, log } = self.step(launch, args, files, Collect::Named(&[name]))?;
        let missing =
            || Fault(format!("{} succeeded but wrote nothing; check `flags`", launch.program.display()));
        Ok((files.pop().ok_or_else(missing)?, log))
    }
}

fn is_machine_trouble(line: &str) -> bool {
    // Compilers also quote the student's lines, after a bar, and repeat what `#error` says.
    !line.contains(['|', '#'])
        && MACHINE_TROUBLE.iter().any(|trouble| line.trim_end_matches('\'').ends_with(trouble))
}

/// A path in a form that no tool takes for an option or a file of options.
pub fn argument(path: &str) -> String {
    if path.starts_with(['-', '@']) { format!("./{path}") } else { path.into() }
}

pub fn words<const N: usize>(words: [&str; N]) -> Vec<String> {
    words.map(str::to_owned).into()
}
