//! Naming faults, shrinking failures, and what `check` says about them.
#![cfg(unix)]

mod catalogue;
#[path = "../common/mod.rs"]
mod common;
mod corpus;
mod counterexamples;
mod courses;
mod patterns;
mod reasons;
mod terminal;
