//! Judges the depth-first assignment: only the exact path is right.

mod answer;
mod case;
mod mistake;
mod picture;

pub use answer::ListedPath;
pub use case::DfsJudge;
