//! Failures that are not the student's.

use std::fmt::Display;

/// A failure of ours, the machine's or the instructor's. It withholds a grade and is never cached.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub String);

/// Turns any error into a [`Fault`] that says what was being done.
pub trait OrFault<T> {
    fn or_fault(self, doing: impl Display) -> Result<T, Fault>;
}

impl<T, E: Display> OrFault<T> for Result<T, E> {
    fn or_fault(self, doing: impl Display) -> Result<T, Fault> {
        self.map_err(|error| Fault(format!("{doing}: {error}")))
    }
}
