//! Offers the catalogue of maze faults in terms of inputs and outputs.

mod dialect;
mod maze_tutor;

pub use dialect::{BfsDialect, DfsDialect};
pub use maze_tutor::MazeTutor;
