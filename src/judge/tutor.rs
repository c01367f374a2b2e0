//! What a judge may know of its problem beyond right and wrong.

use super::Answer;
use crate::results::Verdict;

/// Every `input` is one that the judge has accepted.
pub trait Tutor: Send + Sync {
    /// The catalogue, with the variants of each kind side by side.
    fn faults(&self) -> Vec<KnownFault>;

    /// What a program with this fault produces. It may well be right for this input.
    fn faulty_output(&self, fault: &KnownFault, input: &[u8]) -> Output;

    /// A small, fair input that a program with this fault gets wrong.
    fn catching_input(&self, fault: &KnownFault) -> Option<Vec<u8>>;

    /// Why a right program may be unable to finish this input, as in "it lists 20000 locations, and ...".
    fn unfairness(&self, input: &[u8]) -> Option<String>;

    /// The same bytes for any two inputs that test the same thing.
    fn canonical(&self, input: &[u8]) -> Vec<u8>;

    /// What programs that never search produce: the same programs, in the same order, for any input.
    fn lazy_outputs(&self, input: &[u8]) -> Vec<LazyOutput>;

    /// What is wrong with the program that did this, the widest cause first. Often there is nothing to say.
    fn diagnose(&self, trials: &[Trial<'_>]) -> Vec<Diagnosis>;

    /// Whether a failure is of the diagnosed kind.
    fn shows(&self, diagnosis: &Diagnosis, trial: &Trial<'_>) -> bool;

    fn size(&self, input: &[u8]) -> Size;

    /// A few tiny, fair inputs that are likely to fail as `input` does.
    fn tiny_inputs(&self, diagnosis: Option<&Diagnosis>, input: &[u8]) -> Vec<Vec<u8>>;

    /// At most `most` fair inputs that are like `input` but smaller, the boldest cut first.
    fn smaller_inputs(&self, diagnosis: Option<&Diagnosis>, input: &[u8], most: usize) -> Vec<Vec<u8>>;
}

/// One variant of a fault.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct KnownFault {
    /// Its position in the catalogue.
    pub(super) index: usize,
    /// The stable name that a diagnosis uses. Several variants may share it.
    pub kind: &'static str,
    /// Completes "a program that", as in "prints the path backward". No two are the same.
    pub description: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LazyOutput {
    /// Completes "a program that", as in "copies its input".
    pub description: &'static str,
    pub output: Output,
}

/// What an imagined program produces; `None` if it writes no file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Output(pub Option<Vec<u8>>);

impl Output {
    pub fn answer(&self) -> Answer<'_> {
        Answer { output: self.0.as_deref(), messages: None }
    }
}

/// One run of a student's program.
#[derive(Debug, Clone, Copy)]
pub struct Trial<'a> {
    pub input: &'a [u8],
    pub verdict: Verdict,
    /// The answer, if it was wrong and has been kept.
    pub answer: Option<Answer<'a>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagnosis {
    pub kind: &'static str,
    /// For the student: what is wrong, and what to look at.
    pub message: String,
    /// The verdicts of the failures that it accounts for.
    pub verdicts: Vec<Verdict>,
    pub(super) cause: Cause,
}

/// What a diagnosis rests on, in the tutor's own numbering.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    Fault(usize),
    Wording,
    Feature(usize),
    Size,
}

/// How good an input is as an example, the best first. Each holds its length in bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Size {
    /// Taken in at a glance.
    Tiny(usize),
    /// Tiny, but with too little in it to show most faults well.
    Trivial(usize),
    /// Still fit to print in full.
    Small(usize),
    Large(usize),
}

impl Size {
    pub fn is_tiny(self) -> bool {
        matches!(self, Self::Tiny(_) | Self::Trivial(_))
    }
}
