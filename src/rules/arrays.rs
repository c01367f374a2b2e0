//! Arrays that stand where the handout asks for dynamic allocation.

use super::code::Program;
use super::report::{doubtful, quoted};
use crate::config::rules::ArrayRule;
use crate::results::Finding;

/// Only notes for review: a line buffer looks the same as a fixed-size maze.
pub fn check(rule: &ArrayRule, program: &Program) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (item, _) in program.live_items() {
        for array in &item.arrays {
            let Some(location) = program.locate(item, array.line) else { continue };
            let what = match array.elements {
                None => "is a variable-length array on the stack".to_owned(),
                Some(elements) if elements > rule.max_elements => {
                    format!("has a fixed size of {elements} elements")
                }
                Some(_) => continue,
            };
            let message = format!(
                "{} {what}; the assignment asks for dynamically allocated arrays.",
                quoted(array.name)
            );
            findings.push(doubtful("fixed-array", message).at(location));
        }
    }
    findings.sort_by(|a, b| a.location.cmp(&b.location));
    findings
}
