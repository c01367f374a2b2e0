//! What the engine asks of a judge.

use std::sync::Arc;

use crate::fault::Fault;
use crate::results::{Diff, Picture, Verdict};

pub trait Judge: Send + Sync {
    /// Reads a case once, for every submission to be judged against.
    ///
    /// A judge that needs no reference output ignores it; the suite checks that the judge accepts it.
    fn prepare(
        &self,
        input: Arc<[u8]>,
        reference: Option<Arc<[u8]>>,
    ) -> Result<Box<dyn CaseJudge>, CaseError>;
}

pub trait CaseJudge: Send + Sync {
    fn judge(&self, answer: Answer<'_>) -> Result<Judgement, Fault>;

    /// Shows the answer beside the right one. It is asked only for the few failures that get shown,
    /// and for a run that ended badly the answer is [`Answer::NOTHING`].
    fn illustrate(&self, answer: Answer<'_>) -> Illustration;

    /// The right output as the reference solver writes it, if this judge can work it out.
    /// It is empty where that solver writes no file.
    fn solve(&self) -> Option<Vec<u8>> {
        None
    }
}

/// What a program produced.
#[derive(Debug, Clone, Copy)]
pub struct Answer<'a> {
    /// The `{output}` file, or stdout when there is no such argument. `None` if no file was written.
    pub output: Option<&'a [u8]>,
    /// Stdout when the output is a file. `None` when stdout is the output, or for a reference output.
    pub messages: Option<&'a [u8]>,
}

impl<'a> Answer<'a> {
    pub const NOTHING: Self = Self { output: None, messages: None };

    pub fn of(output: &'a [u8]) -> Self {
        Self { output: Some(output), messages: None }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Judgement {
    /// Pass, wrong answer or wrong format.
    pub verdict: Verdict,
    /// One short sentence addressed to the student; empty for a pass.
    pub reason: String,
    pub staff_note: Option<String>,
}

impl Judgement {
    pub const PASS: Self = Self { verdict: Verdict::Pass, reason: String::new(), staff_note: None };

    pub fn wrong_answer(reason: impl Into<String>) -> Self {
        Self { verdict: Verdict::WrongAnswer, reason: reason.into(), staff_note: None }
    }

    pub fn no_output_file() -> Self {
        Self::wrong_answer("your program wrote no output file")
    }

    pub fn wrong_format(reason: impl Into<String>) -> Self {
        Self { verdict: Verdict::WrongFormat, reason: reason.into(), staff_note: None }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Illustration {
    pub diff: Option<Diff>,
    pub picture: Option<Picture>,
}

/// Why a case cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum CaseError {
    #[error("{0}")]
    BadInput(String),
    #[error("it has no reference output")]
    NoReference,
}
