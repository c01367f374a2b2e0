//! Outside checkers that speak the Kattis or the testlib protocol.

use std::ffi::OsString;
use std::sync::Arc;

use super::lines::forgiving_diff;
use super::{Answer, CaseError, CaseJudge, Illustration, Judge, Judgement};
use crate::build::Program;
use crate::cache::Key;
use crate::config::{Assignment, JudgeKind};
use crate::exec::{self, Collect, Ending, Job, Limit, Limits, Outcome, Runner};
use crate::fault::Fault;
use crate::files::File;
use crate::text;

const FOR_STUDENT: &str = "feedback/teammessage.txt";
const FOR_STAFF: &str = "feedback/judgemessage.txt";
const PARTIAL_SCORES: [&str; 2] = ["feedback/score.txt", "feedback/score_multiplier.txt"];
const MESSAGE_WIDTH: usize = 300;

#[derive(Clone)]
pub struct Checker(Arc<Shared>);

struct Shared {
    protocol: JudgeKind,
    /// A checker that cannot be built here withholds every grade that needs it.
    program: Result<Program, Fault>,
    args: Vec<OsString>,
    limits: Limits,
    runner: Arc<dyn Runner>,
    key: Key,
}

struct CheckerCase {
    checker: Checker,
    input: Arc<[u8]>,
    reference: Arc<[u8]>,
}

impl Checker {
    /// `program` comes with a key that covers what it was built from.
    pub fn new(
        settings: &Assignment,
        program: Result<(Program, Key), Fault>,
        runner: Arc<dyn Runner>,
    ) -> Self {
        let limits = Limits {
            cpu: settings.checker_time_limit.0,
            memory: settings.build_memory_limit.0,
            ..settings.limits()
        };
        let built_from = program.as_ref().ok().map(|(_, key)| *key);
        Self(Arc::new(Shared {
            protocol: settings.judge,
            program: program.map(|(program, _)| program),
            args: settings.checker_args.iter().map(OsString::from).collect(),
            limits,
            runner,
            key: Key::builder("checker").value(&(built_from, &settings.checker_args, limits)).finish(),
        }))
    }

    pub(super) fn key(&self) -> Key {
        self.0.key
    }
}

impl Judge for Checker {
    fn prepare(
        &self,
        input: Arc<[u8]>,
        reference: Option<Arc<[u8]>>,
    ) -> Result<Box<dyn CaseJudge>, CaseError> {
        let reference = reference.ok_or(CaseError::NoReference)?;
        Ok(Box::new(CheckerCase { checker: self.clone(), input, reference }))
    }
}

impl CaseJudge for CheckerCase {
    fn judge(&self, answer: Answer<'_>) -> Result<Judgement, Fault> {
        let Some(output) = answer.output else { return Ok(Judgement::no_output_file()) };
        if self.checker.0.protocol == JudgeKind::Kattis {
            kattis(&self.consult(
                ["input", "answer", "feedback/"],
                File::new("feedback/.keep", []),
                output,
            )?)
        } else {
            testlib(&self.consult(["input", "output", "answer"], File::new("output", output), &[])?)
        }
    }

    fn illustrate(&self, answer: Answer<'_>) -> Illustration {
        let diff = forgiving_diff(&self.reference, answer.output.unwrap_or_default());
        Illustration { diff, picture: None }
    }
}

impl CheckerCase {
    fn consult(&self, paths: [&str; 3], extra: File, stdin: &[u8]) -> Result<Outcome, Fault> {
        let checker = &self.checker.0;
        let program = checker.program.as_ref().map_err(Clone::clone)?;
        let args: Vec<OsString> = paths.into_iter().map(OsString::from).chain(checker.args.clone()).collect();
        let files =
            [File::new("input", self.input.clone()), File::new("answer", self.reference.clone()), extra];
        let given: u64 = files.iter().map(|file| file.bytes.len() as u64).sum();
        let outcome = checker.runner.run(&Job {
            launch: program.launch(),
            args: &args,
            stdin,
            files: &files,
            collect: Collect::Named(&[FOR_STUDENT, FOR_STAFF, PARTIAL_SCORES[0], PARTIAL_SCORES[1]]),
            limits: program.adjust(Limits { disk: checker.limits.disk + given, ..checker.limits }),
        })?;
        // An uncaught exception exits 1, which testlib would take for "wrong answer".
        if program.threw(&outcome) {
            return Err(failed("stopped on an uncaught error", &outcome));
        }
        Ok(outcome)
    }
}

fn kattis(outcome: &Outcome) -> Result<Judgement, Fault> {
    let file =
        |path: &str| outcome.files.iter().find(|file| file.path == path).map(|file| file.bytes.trim_ascii());
    let message = |path| file(path).filter(|message| !message.is_empty()).map(one_line);
    match exit_code(outcome)? {
        42 if PARTIAL_SCORES.iter().any(|path| file(path).is_some()) => Err(partial_score()),
        42 => Ok(Judgement::PASS),
        43 => Ok(Judgement {
            staff_note: message(FOR_STAFF),
            ..Judgement::wrong_answer(
                message(FOR_STUDENT).unwrap_or("the checker rejected your output".into()),
            )
        }),
        code => Err(failed(&format!("exited with status {code}, not 42 or 43"), outcome)),
    }
}

fn testlib(outcome: &Outcome) -> Result<Judgement, Fault> {
    let said = one_line(outcome.stderr.trim_ascii());
    let reason = |prefix: &str| match said.strip_prefix(prefix).unwrap_or(&said).trim() {
        "" => "the checker rejected your output".to_owned(),
        reason => reason.to_owned(),
    };
    match exit_code(outcome)? {
        // A partial verdict exits with its own number, whatever else that number means.
        _ if said.starts_with("partially correct") || said.starts_with("points ") => Err(partial_score()),
        _ if said.starts_with("FAIL") => Err(failed("reported a failure of its own", outcome)),
        0 => Ok(Judgement::PASS),
        1 => Ok(Judgement::wrong_answer(reason("wrong answer"))),
        // testlib says "wrong output format" of any output that it cannot read, even an empty one.
        // That is no right answer in other words, so it must not earn `wrong-format` credit.
        2 | 4 | 8 => Ok(Judgement::wrong_answer(reason(""))),
        5 if said.starts_with("wrong answer") => Ok(Judgement::wrong_answer(reason("wrong answer"))),
        code => Err(failed(&format!("exited with status {code}"), outcome)),
    }
}

fn exit_code(outcome: &Outcome) -> Result<i32, Fault> {
    let what = match &outcome.ending {
        Ending::Exited(code) => return Ok(*code),
        Ending::Signalled(signal) => format!("crashed: {}", exec::signal_name(*signal)),
        Ending::NotExecutable(why) => format!("could not be started: {why}"),
        Ending::IrregularFile(path) => format!("left {path} as something other than a file"),
        Ending::Exceeded(Limit::Cpu | Limit::WallClock) => {
            "did not finish within checker-time-limit".to_owned()
        }
        Ending::Exceeded(limit) => format!("went over its {} limit", format!("{limit:?}").to_lowercase()),
    };
    Err(failed(&what, outcome))
}

fn failed(what: &str, outcome: &Outcome) -> Fault {
    let stderr = outcome.stderr.trim_ascii();
    match stderr.rsplit(|byte| *byte == b'\n').next().filter(|line| !line.is_empty()) {
        Some(last_line) => Fault(format!("the checker {what} (\"{}\")", one_line(last_line))),
        None => Fault(format!("the checker {what}")),
    }
}

fn partial_score() -> Fault {
    Fault(
        "the checker gave a partial score, but a case can only pass or fail; set points through groups"
            .into(),
    )
}

fn one_line(message: &[u8]) -> String {
    text::snippet(bstr::join(" ", bstr::ByteSlice::lines(message)), MESSAGE_WIDTH)
}
