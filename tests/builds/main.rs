//! Finding and building programs, with real compilers.
#![cfg(target_os = "linux")]

mod caching;
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod drivers;
mod errors;
mod field_notes;
mod folders;
mod languages;
mod shortcuts;
mod toolchains;
mod workshop;
