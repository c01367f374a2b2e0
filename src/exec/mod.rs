//! Runs one program on one input under limits.

mod job;

pub use job::*;
