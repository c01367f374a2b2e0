//! `grade.toml`: its types, and reading it with errors that point at a line.

mod assignment;
pub mod compare;
pub mod generate;
pub mod late;
pub mod maze;
pub mod memory;
pub mod program;
pub mod rules;
pub mod units;

pub use assignment::*;
