//! Faults of the breadth-first assignment.

mod advice;
mod catalogue;
mod maze;
mod searches;
mod signs;

pub use catalogue::{GridFault, Marked};
