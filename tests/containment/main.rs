//! Each of the sandbox's promises, tried by a real program on every kind of machine.
#![cfg(target_os = "linux")]

#[path = "../common/mod.rs"]
mod common;
mod faults;
mod lab;
mod promises;
mod runner;
mod toolchains;
