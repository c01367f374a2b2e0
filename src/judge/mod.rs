//! Decides whether an output is right. All knowledge of a problem sits behind [`Judge`].

pub mod diff;
mod interface;
pub mod maze;

pub use interface::*;
