//! The HTML pages, the CI formats and the overview, from results made in memory.

mod fixtures;
mod github;
mod gradescope;
mod junit;
mod overview;
mod pages;
