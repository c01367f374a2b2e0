//! Looks for a tiny input on which a program fails as it did on the suite.
//!
//! Inputs are tried one at a time, in an order fixed by the verdicts so far, and a cached run counts
//! like any other. So the result is the same whatever the job count, load or cache.

use std::collections::HashSet;
use std::fmt::Write;
use std::sync::Arc;
use std::time::Duration;

use super::diagnose::Ran;
use super::{Grader, Run, Subject, Withheld};
use crate::exec::Limits;
use crate::judge::{Diagnosis, Illustration, Size, Tutor};
use crate::report::overview;
use crate::results::{Counterexample, Verdict};
use crate::suite::Case;

const MOST_RUNS: usize = 24;
/// Still running after this much CPU time, on a tiny input, is a hang.
const HANG: Duration = Duration::from_millis(100);

pub(super) struct Hunt<'a> {
    pub grader: &'a Grader<'a>,
    pub tutor: &'a dyn Tutor,
    pub diagnosis: Option<&'a Diagnosis>,
    pub ran: &'a [Ran<'a>],
    /// How many of `ran`, from the first, count toward the grade.
    pub graded: usize,
}

/// The smallest failure so far.
struct Best {
    case: Case,
    run: Arc<Run>,
    size: Size,
}

/// What is left to spend on one search.
struct Budget {
    runs: usize,
    limits: Limits,
    tried: HashSet<Vec<u8>>,
}

impl Hunt<'_> {
    pub fn counterexample(&self, subject: &mut Subject<'_>) -> Result<Option<Counterexample>, Withheld> {
        let Some(mut best) = self.seed() else { return Ok(None) };
        // A named fault has a smallest maze, which is worth a run even if a tiny one is at hand.
        let may_improve = !best.size.is_tiny() || self.diagnosis.is_some() && best.run.answer().is_some();
        if may_improve && let Some(limits) = self.limits(subject, &best)? {
            let mut budget = Budget { runs: MOST_RUNS, limits, tried: HashSet::new() };
            let mut guesses = self.tutor.tiny_inputs(self.diagnosis, &best.case.input);
            guesses.retain(|input| self.tutor.size(input) < best.size);
            self.improve(subject, &mut best, guesses, &mut budget)?;
            // Cutting by degrees would run into the limit at every step.
            while !best.size.is_tiny() && !best.run.hit_a_limit() {
                let cuts = self.tutor.smaller_inputs(self.diagnosis, &best.case.input, budget.runs);
                if !self.improve(subject, &mut best, cuts, &mut budget)? {
                    break;
                }
            }
        }
        let Best { case, run, size } = best;
        Ok((!matches!(size, Size::Large(_))).then(|| {
            let Illustration { diff, picture } = run.illustrate(&case);
            Counterexample {
                input: String::from_utf8_lossy(&case.input).into_owned(),
                verdict: run.verdict,
                reason: run.reason.clone(),
                diff,
                picture,
                command: command(self.grader.assignment.name, &case.input),
            }
        }))
    }

    /// The smallest failure with the commonest verdict among those that the diagnosis is about.
    fn seed(&self) -> Option<Best> {
        let verdicts = self.ran[..self.graded].iter().map(|(_, run)| run.verdict).filter(|verdict| {
            verdict.is_failure()
                && self.diagnosis.is_none_or(|diagnosis| diagnosis.verdicts.contains(verdict))
        });
        let (verdict, _) =
            overview::largest_first(verdicts.map(|verdict| (verdict, ()))).into_iter().next()?;
        // Without a diagnosis, nothing says that a failure outside the grade is the same mistake.
        let pool = if self.diagnosis.is_some() { self.ran } else { &self.ran[..self.graded] };
        let alike = pool.iter().filter(|(case, run)| self.fails_alike(verdict, case, run));
        let (size, case, run) = alike
            .map(|(case, run)| (self.tutor.size(&case.input), case, run))
            .min_by_key(|(size, ..)| *size)?;
        Some(Best { case: self.case(&case.input, case.limits), run: run.clone(), size })
    }

    fn fails_alike(&self, verdict: Verdict, case: &Case, run: &Run) -> bool {
        run.verdict == verdict
            && self.diagnosis.is_none_or(|diagnosis| self.tutor.shows(diagnosis, &run.trial(case)))
    }

    /// The limits for further runs, or `None` if they would cost too much or prove nothing.
    fn limits(&self, subject: &mut Subject<'_>, seed: &Best) -> Result<Option<Limits>, Withheld> {
        let usual = self.grader.settings().limits();
        if seed.run.verdict != Verdict::Timeout {
            return Ok(Some(usual));
        }
        if seed.run.slept {
            return Ok(None);
        }
        let finished = self.ran.iter().filter(|(_, run)| !run.hit_a_limit());
        let Some((control, _)) = finished.min_by_key(|(case, _)| case.input.len()) else {
            // It has used up every limit so far. One more is affordable only at the plain rate.
            let is_plain = self.grader.settings().time_allowance.of(subject.recipe.language).0 <= 1.0;
            return Ok(is_plain.then_some(seed.case.limits));
        };
        // A program that is merely slow to start must not seem to hang.
        let short = Limits { cpu: HANG.min(usual.cpu), ..usual };
        let run = subject.run(&[&self.case(&control.input, short)])?.remove(0);
        Ok((!run.hit_a_limit()).then_some(short))
    }

    /// Makes the first of `inputs` that fails alike the best. Returns whether there was one.
    fn improve(
        &self,
        subject: &mut Subject<'_>,
        best: &mut Best,
        inputs: Vec<Vec<u8>>,
        budget: &mut Budget,
    ) -> Result<bool, Withheld> {
        for input in inputs {
            if budget.runs == 0 || !budget.tried.insert(input.clone()) {
                continue;
            }
            let case = self.case(&input, budget.limits);
            let run = subject.run(&[&case])?.remove(0);
            budget.runs = if run.hit_a_limit() { 0 } else { budget.runs - 1 };
            if self.fails_alike(best.run.verdict, &case, &run) {
                *best = Best { case, run, size: self.tutor.size(&input) };
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn case(&self, input: &[u8], limits: Limits) -> Case {
        Case::new("counterexample", input.into(), None, limits, &self.grader.panel)
            .expect("a tutor offers only valid inputs")
    }
}

/// Checks the working folder on `input`, in any POSIX shell.
fn command(assignment: &str, input: &[u8]) -> String {
    let mut format = String::new();
    for &byte in input {
        match byte {
            b'\n' => format.push_str("\\n"),
            b' '..=b'~' if !b"'%\\".contains(&byte) => format.push(byte.into()),
            _ => write!(format, "\\{byte:03o}").expect("writing to memory cannot fail"),
        }
    }
    let assignment = shlex::try_quote(assignment).unwrap_or_default();
    format!("printf '{format}' | mazegrade check -a {assignment} --input -")
}
