//! Packs a course or a class for other tools and people.
//!
//! Each export fills a [`Bundle`], file by file, and never copies a folder.

mod bundle;
mod course;
pub mod gradescope;
mod settings;
pub mod sources;
pub mod student_kit;

pub use bundle::{Bundle, Destination};
