//! Finding and building programs, with real compilers.
#![cfg(target_os = "linux")]

mod caching;
mod commands;
mod drivers;
mod errors;
mod folders;
mod languages;
mod shortcuts;
mod toolchains;
mod workshop;
