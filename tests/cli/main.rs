//! `grade` and `check` as their users call them, on small courses of shell scripts.
#![cfg(unix)]

#[path = "../common/mod.rs"]
mod common;

mod caching;
mod checkers;
mod checking;
mod configuration;
mod results;
mod scoring;
mod verdicts;
