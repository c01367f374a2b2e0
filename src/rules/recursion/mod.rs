//! The rule that the search is not recursive.

mod cycle;
mod habits;

pub use cycle::check;
