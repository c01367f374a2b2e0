//! The catalogue of known faults, each an executable variant of a reference search, and the
//! reasoning that tells which one a program has.

mod feature;
mod grid;
mod list;
mod matching;
pub mod shrink;
mod small;
mod variant;

pub use feature::{Feature, Pattern};
pub use grid::{GridFault, Marked};
pub use list::ListFault;
pub use matching::{Match, Seen, Sighting};
pub use variant::{Maze, Outcome, Variant};
