//! The breadth-first assignment: a maze that is a grid of characters.

mod cells;
mod flood;
mod format;

pub use cells::{FINISH, Grid, MARK, OPEN, START, WALL};
pub use flood::Flood;
pub use format::{FOUND, GridMaze, INVALID, NO_PATH};
