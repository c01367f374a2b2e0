//! Gives a program one input, the way the assignment says, and tells how it ended.

use std::ffi::OsString;
use std::sync::Arc;

use bstr::ByteSlice;

use crate::build::Program;
use crate::config::Assignment;
use crate::config::units::{Size, Time};
use crate::exec::{self, Collect, Ending, Job, Limit, Limits, Outcome, Runner};
use crate::fault::Fault;
use crate::files::File;
use crate::judge::Answer;
use crate::results::Verdict;
use crate::text;

// The same names for every case, so that a program cannot tell which case it has.
const INPUT_FILE: &str = "input.txt";
const OUTPUT_FILE: &str = "output.txt";

pub struct Execution {
    pub outcome: Outcome,
    /// The verdict and reason, if the way that it ended already settles them.
    pub failure: Option<(Verdict, String)>,
    writes_output_file: bool,
}

impl Execution {
    pub fn answer(&self) -> Answer<'_> {
        if self.writes_output_file {
            let output = self.outcome.files.first().map(|file| &*file.bytes);
            Answer { output, messages: Some(&self.outcome.stdout) }
        } else {
            Answer::of(&self.outcome.stdout)
        }
    }
}

pub fn execute(
    runner: &dyn Runner,
    settings: &Assignment,
    program: &Program,
    input: &Arc<[u8]>,
    limits: Limits,
) -> Result<Execution, Fault> {
    let fill = |arg: &String| arg.replace("{input}", INPUT_FILE).replace("{output}", OUTPUT_FILE).into();
    let args: Vec<OsString> = settings.args.iter().map(fill).collect();
    let input_file = settings.reads_input_file().then(|| File::new(INPUT_FILE, input.clone()));
    let writes_output_file = settings.writes_output_file();
    let limits = program.adjust(limits);
    let outcome = runner.run(&Job {
        launch: program.launch(),
        args: &args,
        stdin: if input_file.is_some() { &[] } else { input },
        files: input_file.as_slice(),
        collect: Collect::Named(if writes_output_file { &[OUTPUT_FILE] } else { &[] }),
        limits,
    })?;
    let failure = failure(settings, program, &outcome, limits);
    Ok(Execution { outcome, failure, writes_output_file })
}

fn failure(
    settings: &Assignment,
    program: &Program,
    outcome: &Outcome,
    limits: Limits,
) -> Option<(Verdict, String)> {
    let crash = |what: String| Some((Verdict::Crash, format!("your program {what}")));
    match &outcome.ending {
        Ending::Exceeded(limit) => Some(over_limit(*limit, limits)),
        _ if program.ran_out_of_memory(outcome) => Some(over_limit(Limit::Memory, limits)),
        Ending::NotExecutable(why) => crash(format!("could not be started: {why}")),
        Ending::IrregularFile(_) => Some((
            Verdict::WrongAnswer,
            "your program left something other than a plain file as its output".into(),
        )),
        _ if program.threw(outcome) => crash(match last_words(&outcome.stderr) {
            Some(words) => format!("stopped on an uncaught error: \"{words}\""),
            None => "stopped on an uncaught error".to_owned(),
        }),
        Ending::Signalled(signal) => {
            let name = exec::signal_name(*signal);
            let meaning = match &*name {
                "SIGSEGV" | "SIGBUS" => " (a bad memory access)",
                "SIGABRT" => " (an abort, a failed assertion or a damaged heap)",
                "SIGFPE" => " (usually a division by zero)",
                _ => "",
            };
            crash(format!("crashed: {name}{meaning}"))
        }
        Ending::Exited(code) if *code != 0 && !settings.judge.ignores_exit_code() => {
            crash(format!("exited with status {code}"))
        }
        Ending::Exited(_) => None,
    }
}

/// The last line of a trace that is neither a stack frame nor a runtime's advice.
fn last_words(stderr: &[u8]) -> Option<String> {
    let is_message = |line: &&[u8]| {
        line.first().is_some_and(|first| !first.is_ascii_whitespace()) && !line.starts_with(b"note: ")
    };
    stderr.lines().rfind(is_message).map(|line| text::snippet(line, 100))
}

fn over_limit(limit: Limit, limits: Limits) -> (Verdict, String) {
    let (verdict, what) = match limit {
        Limit::Cpu => (Verdict::Timeout, format!("did not finish within {} of CPU time", Time(limits.cpu))),
        Limit::WallClock => (Verdict::Timeout, "kept sleeping or waiting instead of finishing".to_owned()),
        Limit::Memory => (Verdict::MemoryLimit, format!("used more than {} of memory", Size(limits.memory))),
        Limit::Output => (Verdict::OutputLimit, format!("wrote more than {} of output", Size(limits.output))),
        Limit::Disk => {
            (Verdict::ResourceLimit, format!("stored files beyond the limit of {}", Size(limits.disk)))
        }
        Limit::Processes => {
            (Verdict::ResourceLimit, format!("ran processes beyond the limit of {}", limits.processes))
        }
        Limit::Threads => {
            (Verdict::ResourceLimit, format!("ran threads beyond the limit of {}", limits.threads))
        }
    };
    (verdict, format!("your program {what}"))
}
