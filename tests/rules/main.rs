//! Course rules and the memory check.

#[path = "../common/mod.rs"]
mod common;

mod arrays;
mod forbidden;
mod grading;
mod limits;
mod memory;
mod provided;
mod recursion;
mod required;
mod samples;
mod support;
