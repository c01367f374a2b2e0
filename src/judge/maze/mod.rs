//! The judges of the two maze assignments.

pub mod bfs;
mod canvas;
pub mod dfs;
mod layout;
mod tutor;
mod wording;

pub use bfs::{BfsJudge, Destination};
pub use dfs::DfsJudge;
pub use tutor::MazeTutor;
