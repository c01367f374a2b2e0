//! Reads C and C++ well enough to say what a program defines, calls and uses.
//!
//! ```text
//! lexer → preprocess → syntax (tree-sitter) → declare → body and references → Program
//! ```
//!
//! This is no compiler, so every conclusion carries a [`Certainty`].

mod body;
mod constant;
mod declare;
mod graph;
mod lexer;
mod lookup;
mod macros;
mod preprocess;
mod program;
mod references;
mod syntax;

pub use graph::cycles;
pub use preprocess::{Expanded, is_code, preprocess};
pub use program::*;
pub use syntax::{Unit, children, declarators, declared, descendants, line_of};

/// Why a program is past what can be read quickly.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    #[error("the source is larger than {} KiB", preprocess::MAX_BYTES >> 10)]
    Size,
    #[error("the source nests more than {} levels deep", syntax::MAX_DEPTH)]
    Depth,
    #[error("the source is too intricate to analyse quickly")]
    Effort,
}

/// A count of steps, so that giving up does not depend on the machine's speed.
struct Budget(usize);

impl Budget {
    fn spend(&mut self, steps: usize) -> Result<(), Limit> {
        self.0 = self.0.checked_sub(steps).ok_or(Limit::Effort)?;
        Ok(())
    }
}
