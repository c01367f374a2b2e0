//! The judged outcome of one program on one case, as the cache keeps it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Execution;
use crate::build::Variant;
use crate::exec::{Ending, Limit};
use crate::fault::Fault;
use crate::judge::{Answer, Illustration, Trial};
use crate::results::{self, Detail, Verdict};
use crate::suite::Case;
use crate::text;

/// A wrong answer up to this many bytes is kept, for diagnosis and for display.
const KEPT_ANSWER: usize = 32 << 10;
/// Bytes of stderr and of the input that a report shows.
const SHOWN_TEXT: usize = 1500;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Run {
    pub verdict: Verdict,
    pub reason: String,
    pub cpu: Duration,
    /// Shortened, and empty for a pass, unless a sanitizer may have written to it.
    pub stderr: String,
    pub evidence: Evidence,
    staff_note: Option<String>,
    /// Ended by the wall clock, so never cached.
    pub slept: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Evidence {
    /// The run passed, or ended without an answer.
    None,
    Answer {
        output: Option<Vec<u8>>,
        messages: Option<Vec<u8>>,
    },
    /// The answer was too large to keep.
    Drawn(Box<Illustration>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shown {
    Briefly,
    InDetail,
}

impl Run {
    pub(super) fn judge(case: &Case, execution: &Execution, variant: Variant) -> Result<Self, Fault> {
        let (verdict, reason, staff_note, evidence) = match execution.failure.clone() {
            Some((verdict, reason)) => (verdict, reason, None, Evidence::None),
            None => {
                let judgement = case.judge.judge(execution.answer())?;
                let evidence = match judgement.verdict {
                    Verdict::Pass => Evidence::None,
                    _ => Evidence::of(case, execution.answer()),
                };
                (judgement.verdict, judgement.reason, judgement.staff_note, evidence)
            }
        };
        let outcome = &execution.outcome;
        let stderr = match (variant, verdict) {
            (Variant::Sanitized, _) => String::from_utf8_lossy(&outcome.stderr).into_owned(),
            (_, Verdict::Pass) => String::new(),
            _ => text::excerpt(&outcome.stderr, SHOWN_TEXT),
        };
        let slept = outcome.ending == Ending::Exceeded(Limit::WallClock);
        Ok(Self { verdict, reason, cpu: outcome.cpu, stderr, evidence, staff_note, slept })
    }

    /// The wrong answer, if there was one and it was small enough to keep.
    pub fn answer(&self) -> Option<Answer<'_>> {
        match &self.evidence {
            Evidence::Answer { output, messages } => {
                Some(Answer { output: output.as_deref(), messages: messages.as_deref() })
            }
            _ => None,
        }
    }

    pub(super) fn trial<'a>(&'a self, case: &'a Case) -> Trial<'a> {
        Trial { input: &case.input, verdict: self.verdict, answer: self.answer() }
    }

    /// Whether the run was stopped at a limit, which takes far longer than any answer.
    pub(super) fn hit_a_limit(&self) -> bool {
        !matches!(self.verdict, Verdict::Pass | Verdict::WrongAnswer | Verdict::WrongFormat | Verdict::Crash)
    }

    pub fn illustrate(&self, case: &Case) -> Illustration {
        match (&self.evidence, self.answer()) {
            (Evidence::Drawn(illustration), _) => (**illustration).clone(),
            (_, Some(answer)) => case.judge.illustrate(answer),
            // With no answer to compare, a diff would only repeat the expected output.
            _ => Illustration { diff: None, ..case.judge.illustrate(Answer::NOTHING) },
        }
    }

    /// This run as the results record it.
    pub(super) fn outcome(&self, case: &Case, shown: Shown) -> results::Case {
        let failed = self.verdict.is_failure();
        let detail = (failed && shown == Shown::InDetail).then(|| Box::new(self.detail(case)));
        results::Case {
            id: case.id.clone(),
            verdict: self.verdict,
            reason: failed.then(|| self.reason.clone()),
            detail,
        }
    }

    fn detail(&self, case: &Case) -> Detail {
        let Illustration { diff, picture } = self.illustrate(case);
        let input = text::excerpt(&case.input, SHOWN_TEXT);
        Detail { input, diff, picture, stderr: self.stderr.clone(), staff_note: self.staff_note.clone() }
    }
}

impl Evidence {
    fn of(case: &Case, answer: Answer<'_>) -> Self {
        if answer.output.is_some_and(|output| output.len() > KEPT_ANSWER) {
            return Self::Drawn(Box::new(case.judge.illustrate(answer)));
        }
        let messages = answer.messages.map(|messages| messages[..messages.len().min(KEPT_ANSWER)].to_vec());
        Self::Answer { output: answer.output.map(<[u8]>::to_vec), messages }
    }
}
