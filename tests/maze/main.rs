//! The maze module, its judges, the reference solvers and the shipped course.

mod bfs_judge;
#[path = "../common/mod.rs"]
mod common;
mod course;
mod dfs_judge;
mod generation;
mod models;
mod oracles;
mod parsing;
mod solvers;
mod support;
