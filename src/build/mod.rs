//! Works out which files make a program, and builds it.
//!
//! [`Builder::find`] turns a submission into [`Recipe`]s, and [`Builder::build`] turns one of those
//! into a [`Program`] or a failed build.

mod builder;
mod commands;
mod diagnostics;
mod executable;
mod find;
mod java;
mod kind;
mod native;
mod program;
mod python;
mod recipe;
mod rust;
mod scan;
mod source;
mod step;
mod toolchain;

pub use builder::{Builder, Built, Variant};
pub use kind::Kind;
pub use program::Program;
pub use recipe::{Recipe, Search};
pub use source::*;
pub use toolchain::{Toolchain, Toolchains};
