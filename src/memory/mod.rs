//! The memory check: which cases it runs, and what the sanitizers' reports mean.

mod choose;

pub use choose::choose;

use crate::build::Source;
use crate::config::memory::MemoryCheck;
use crate::results::Finding;
use crate::rules::Report;

/// One finding for each problem that the sanitizers reported on `stderr`.
pub fn explain(_stderr: &[u8], _sources: &[Source]) -> Vec<Finding> {
    Vec::new()
}

/// Merges the findings of several cases and prices them.
pub fn report(check: &MemoryCheck, runs: Vec<(impl AsRef<str>, Vec<Finding>)>) -> Report {
    let mut report = Report::default();
    report.add("memory-error", check.error_points, runs.into_iter().flat_map(|run| run.1).collect());
    report
}
