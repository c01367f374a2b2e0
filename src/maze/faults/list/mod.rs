//! Faults of the depth-first assignment.

mod advice;
mod catalogue;
mod maze;
mod searches;
mod signs;

pub use catalogue::ListFault;
