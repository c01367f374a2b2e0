//! Joins the findings of the memory check's runs, and prices them.

use std::collections::BTreeMap;

use super::{CRASH, ERROR, LEAK};
use crate::config::memory::MemoryCheck;
use crate::config::units::Points;
use crate::results::{Category, Finding};
use crate::rules::Report;
use crate::text;

/// `runs` pairs each case's id with what [`explain`](super::explain) found in it.
pub fn report(check: &MemoryCheck, runs: Vec<(impl AsRef<str>, Vec<Finding>)>) -> Report {
    // Sizes differ from case to case, so one line counts as one fault.
    let mut faults: BTreeMap<_, (Finding, Vec<&str>)> = BTreeMap::new();
    for (case, findings) in &runs {
        for finding in findings {
            let (_, cases) =
                faults.entry((&finding.kind, &finding.location)).or_insert((finding.clone(), Vec::new()));
            cases.push(case.as_ref());
            cases.dedup();
        }
    }
    let mut report = Report::default();
    for (kind, price, when_free) in [
        (ERROR, check.error_points, " This costs no points beyond any case that it fails."),
        (CRASH, Points(0.0), ""),
        (LEAK, check.leak_points, " This costs no points."),
    ] {
        let findings = faults.values().filter(|(finding, _)| finding.kind == kind).map(|(finding, cases)| {
            let others = match cases.len() - 1 {
                0 => String::new(),
                others => format!(" and {}", text::count(others, "other case")),
            };
            // Without a price it is no rule of the course, only a bug.
            let is_charged = price.0 > 0.0 && finding.category == Category::Rule;
            let (category, cost) =
                if is_charged { (Category::Rule, "") } else { (Category::Diagnosis, when_free) };
            Finding {
                message: format!("{} Seen on {}{others}.{cost}", finding.message, cases[0]),
                category,
                ..finding.clone()
            }
        });
        report.add(kind, price, findings.collect());
    }
    report
}
