//! Course rules about the source code.

mod report;

pub use report::Report;

use crate::build::Source;
use crate::config::Assignment;
use crate::config::program::Language;
use crate::results::Finding;

/// Checks the graded files against the assignment's rules. `program` is `None` without a solver.
pub fn check(assignment: &Assignment, _program: Option<(Language, &[Source])>) -> Report {
    let mut report = Report::default();
    if !assignment.rules.is_empty() {
        report.findings.push(Finding::note("not-checked", "Course rules were not checked."));
    }
    report
}
