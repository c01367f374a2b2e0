//! Works out which files make a program, and builds it.

mod source;

pub use source::*;
