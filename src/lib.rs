//! An autograder for input/output assignments.
//!
//! A grade flows one way, and [`engine`] drives it:
//!
//! ```text
//! config → intake → build → exec → judge → score → results → report
//! ```
//!
//! A student's failure is a [`results::Verdict`]. Any other failure is a [`fault::Fault`], which
//! withholds the grade.

pub mod authoring;
pub mod build;
pub mod cache;
pub mod cli;
pub mod config;
pub mod engine;
#[allow(unsafe_code)]
pub mod exec;
pub mod export;
pub mod fault;
pub mod files;
pub mod gradebook;
pub mod intake;
pub mod judge;
pub mod maze;
pub mod memory;
pub mod policy;
pub mod report;
pub mod results;
pub mod rules;
pub mod score;
pub mod suite;
pub mod text;
