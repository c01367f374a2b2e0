//! Formats that CI systems and Gradescope read.

mod github;
mod gradescope;
mod junit;
mod plain;

pub use github::{Github, github};
pub use gradescope::gradescope;
pub use junit::junit;
