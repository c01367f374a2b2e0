//! The catalogue of known faults, each an executable variant of a reference search.

mod grid;
mod list;
mod small;
mod variant;

pub use grid::{GridFault, Marked};
pub use list::ListFault;
pub use variant::{Maze, Variant};
