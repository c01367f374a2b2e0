//! Faults of the breadth-first assignment.

mod catalogue;
mod maze;
mod searches;

pub use catalogue::{GridFault, Marked};
