//! `grade.toml`: its types, and reading it with errors that point at a line.

mod assignment;
pub mod compare;
mod course;
pub mod document;
pub mod generate;
pub mod late;
pub mod maze;
pub mod memory;
pub mod program;
pub mod rules;
pub mod units;
mod validate;

pub use assignment::*;
pub use course::{Course, CourseFile, FILE_NAME, HOW_TO_NAME, Selected};
