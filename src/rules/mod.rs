//! Course rules about the source code.
//!
//! A false accusation is worse than a miss. A rule is broken only when that is certain; doubtful
//! code gets a note for review, which costs nothing.

mod arrays;
mod check;
mod code;
mod forbidden;
mod provided;
mod recursion;
mod report;
mod required;

pub use check::check;
pub use report::Report;
