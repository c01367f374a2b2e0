//! The depth-first assignment: a maze that is a list of valid locations.

mod fairness;
mod format;
mod search;
mod set;

pub use fairness::{MAX_CELLS, MAX_COORDINATE, Unfair, step_limit};
pub use format::{FOUND, ListMaze, NO_PATH, answer_text};
pub use search::{Event, Popped};
pub use set::LocationSet;
