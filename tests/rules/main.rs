//! Course rules and the memory check.

mod arrays;
mod forbidden;
mod limits;
mod memory;
mod provided;
mod recursion;
mod required;
mod samples;
mod support;
