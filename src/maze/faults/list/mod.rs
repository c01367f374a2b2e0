//! Faults of the depth-first assignment.

mod catalogue;
mod maze;
mod searches;

pub use catalogue::ListFault;
