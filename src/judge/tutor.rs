//! What a judge may know of its problem beyond right and wrong.

use super::Answer;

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
