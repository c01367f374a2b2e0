//! The two kinds of maze: reading, writing, solving and generating them. No processes, no files.
//!
//! A [`ListMaze`] is a list of locations, searched depth first. A [`GridMaze`] is a grid of
//! characters, searched breadth first.

pub mod faults;
pub mod generate;
mod geometry;
pub mod grid;
pub mod list;
mod scan;

pub use geometry::{Direction, Location, Order};
pub use grid::{Grid, GridMaze};
pub use list::ListMaze;
pub use scan::{ParseError, is_space};
