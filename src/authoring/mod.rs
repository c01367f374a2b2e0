//! Starting a course, and building a suite that can be trusted.
//!
//! Each command first works out all of its [`Changes`], so a failure writes nothing.

pub mod audit;
pub mod bless;
mod changes;
pub mod generate;
pub mod recipes;
mod references;
pub mod show;
pub mod template;

pub use changes::Changes;
