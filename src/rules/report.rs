//! What the rules found, and what it costs.

use serde::{Deserialize, Serialize};

use crate::config::units::Points;
use crate::results::{Category, Deduction, Finding};
use crate::text;

/// The most findings that one rule reports.
const MAX_FINDINGS: usize = 5;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub findings: Vec<Finding>,
    pub deductions: Vec<Deduction>,
}

impl Report {
    /// Adds the findings of one rule. It costs `price` once if any of them is a broken rule, as
    /// opposed to a note about doubtful code.
    pub fn add(&mut self, reason: &str, price: Points, mut findings: Vec<Finding>) {
        findings.sort_by_key(|finding| finding.category != Category::Rule);
        let costs =
            price.0 > 0.0 && findings.first().is_some_and(|finding| finding.category == Category::Rule);
        if costs {
            self.deductions.push(Deduction { reason: reason.to_owned(), points: price.0 });
        }
        if price.0 == 0.0 {
            let breaches = findings.iter_mut().filter(|finding| finding.category == Category::Rule);
            breaches.for_each(|finding| finding.message += " This rule costs no points by itself.");
        }
        let omitted = findings.len().saturating_sub(MAX_FINDINGS);
        findings.truncate(MAX_FINDINGS);
        if let Some(last) = findings.last_mut().filter(|_| omitted > 0) {
            last.message += &format!(" ({omitted} more like this not shown.)");
        }
        // What costs points is read first.
        let place = if costs { 0 } else { self.findings.len() };
        self.findings.splice(place..place, findings);
    }
}

/// A finding that can cost points.
pub(super) fn broken(kind: &str, message: String) -> Finding {
    Finding::new(Category::Rule, kind, message)
}

/// A finding for staff to weigh. Its kind differs, so that counts of broken rules leave it out.
pub(super) fn doubtful(kind: &str, message: String) -> Finding {
    Finding::note(format!("possible-{kind}"), message + " This costs no points; staff may look at it.")
        .for_review()
}

/// A name from the student's code, as a message shows it.
pub(super) fn quoted(name: &str) -> String {
    format!("`{}`", text::snippet(name, 80))
}
