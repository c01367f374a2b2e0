//! `init` and the `cases` commands, as an instructor uses them.

mod audit;
mod bless;
#[path = "../common/mod.rs"]
mod common;
mod generate;
mod shipped;
mod show;
mod support;
mod templates;
