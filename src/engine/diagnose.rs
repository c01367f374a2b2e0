//! Asks the tutor what is wrong with a program, from the visible cases alone.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::counterexample::Hunt;
use super::{Grader, Marks, Run, Subject, Withheld};
use crate::judge::{Trial, Tutor};
use crate::results::{Category, Counterexample, Finding, Submission};
use crate::suite::Case;

/// How many of the cases that `requires` skipped are run for evidence, and the bytes in the largest.
const EXTRA_CASES: usize = 20;
const EXTRA_CASE_BYTES: usize = 2000;

pub(super) type Ran<'a> = (&'a Case, Arc<Run>);

impl Grader<'_> {
    /// Adds findings and a counterexample. Whatever goes wrong here costs only those.
    pub(super) fn diagnose(&self, subject: &mut Subject<'_>, marks: &Marks<'_>, submission: &mut Submission) {
        let Some(tutor) = self.panel.tutor.as_deref().filter(|_| self.settings().diagnose) else { return };
        if let Ok(Ok((findings, counterexample))) =
            catch_unwind(AssertUnwindSafe(|| self.study(tutor, subject, marks)))
        {
            submission.findings.extend(findings);
            submission.counterexample = counterexample;
        }
    }

    fn study(
        &self,
        tutor: &dyn Tutor,
        subject: &mut Subject<'_>,
        marks: &Marks<'_>,
    ) -> Result<(Vec<Finding>, Option<Counterexample>), Withheld> {
        let (mut ran, mut skipped): (Vec<Ran<'_>>, Vec<&Case>) = Default::default();
        for (case, run) in self.suite.cases.iter().zip(&marks.runs).filter(|(case, _)| !case.hidden) {
            match run {
                Some(run) => ran.push((case, run.clone())),
                None => skipped.push(case),
            }
        }
        if !ran.iter().any(|(_, run)| run.verdict.is_failure()) {
            return Ok(Default::default());
        }
        let graded = ran.len();
        if ran.iter().any(|(_, run)| run.answer().is_some()) && !ran.iter().any(|(_, run)| run.hit_a_limit())
        {
            ran.extend(run_sample(subject, skipped)?);
        }
        let trials: Vec<Trial<'_>> = ran.iter().map(|(case, run)| run.trial(case)).collect();
        let mut diagnoses = tutor.diagnose(&trials);
        // A sample of cases that do not count yet may back a diagnosis, but not raise one of its own.
        diagnoses.retain(|diagnosis| {
            trials[..graded].iter().any(|trial| diagnosis.verdicts.contains(&trial.verdict))
        });

        let hunt = Hunt { grader: self, tutor, diagnosis: diagnoses.first(), ran: &ran, graded };
        let counterexample = hunt.counterexample(subject)?;
        let findings =
            diagnoses.into_iter().map(|found| Finding::new(Category::Diagnosis, found.kind, found.message));
        Ok((findings.collect(), counterexample))
    }
}

/// Runs small cases from all over the suite, one at a time so as to stop at the first hang.
fn run_sample<'a>(subject: &mut Subject<'_>, mut cases: Vec<&'a Case>) -> Result<Vec<Ran<'a>>, Withheld> {
    cases.retain(|case| case.input.len() <= EXTRA_CASE_BYTES);
    let count = cases.len().min(EXTRA_CASES);
    let mut ran = Vec::new();
    for case in (0..count).map(|nth| cases[nth * cases.len() / count]) {
        let run = subject.run(&[case])?.remove(0);
        if run.hit_a_limit() {
            break;
        }
        ran.push((case, run));
    }
    Ok(ran)
}
