//! The shipped course: `grade.toml`, its cases, the example classes and the milestones.

#[path = "../common/mod.rs"]
mod common;

mod class;
mod examples;
mod milestones;
mod solvers;
