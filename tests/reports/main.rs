//! The HTML pages, the CI formats and the overview.

#[path = "../common/mod.rs"]
mod common;

mod check;
mod fixtures;
mod github;
mod gradescope;
mod junit;
mod overview;
mod pages;
