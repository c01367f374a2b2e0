//! Judges the breadth-first assignment: any shortest path is right.

mod answer;
mod case;
mod mistake;
mod picture;

pub use answer::MarkedMaze;
pub use case::{BfsJudge, Destination};
pub use mistake::{Gap, Mistake};
