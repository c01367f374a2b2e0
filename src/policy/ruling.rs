//! The course's policy, and what it means for one submission.

use std::collections::BTreeMap;

use super::adjustments::{self, Adjustment};
use super::roster::Roster;
use super::{lateness, repairs};
use crate::cache::Key;
use crate::config::Assignment;
use crate::config::late::Late;
use crate::fault::Fault;
use crate::files::File;
use crate::intake::{Contents, Entry};
use crate::results::{Deduction, Finding};

#[derive(Default)]
pub struct Policy {
    late: Option<Late>,
    /// By submission id, as are the repairs.
    adjustments: BTreeMap<String, Adjustment>,
    repairs: BTreeMap<String, Vec<File>>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Ruling {
    pub deductions: Vec<Deduction>,
    pub findings: Vec<Finding>,
}

impl Policy {
    /// Reads the instructor's files, all of whose ids must be in `class`.
    pub fn load(assignment: &Assignment, class: &[Entry]) -> anyhow::Result<Self> {
        let mut policy = Self { late: assignment.late.clone(), ..Self::default() };
        let roster = Roster::new(class);
        if let Some(path) = &assignment.adjustments {
            policy.adjustments = adjustments::load(path, &roster, policy.late.as_ref())?;
        }
        if let Some(folder) = &assignment.repairs {
            policy.repairs = repairs::load(folder, &roster)?;
        }
        Ok(policy)
    }

    /// The submission's files with any repairs, which stand in for a submission that cannot be read.
    pub fn contents(&self, entry: &Entry) -> Result<Contents, Fault> {
        let mut contents = match entry.load() {
            Err(fault) if self.repairs.get(&entry.id).is_some_and(|files| !files.is_empty()) => {
                let message = format!("Only the files from staff were graded: {fault}.");
                Contents { files: Vec::new(), findings: vec![Finding::note("repair", message).for_review()] }
            }
            loaded => loaded?,
        };
        self.repair(entry, &mut contents)?;
        Ok(contents)
    }

    /// Lays any files that staff fixed over the student's.
    fn repair(&self, entry: &Entry, contents: &mut Contents) -> Result<(), Fault> {
        self.repairs
            .get(&entry.id)
            .into_iter()
            .flatten()
            .try_for_each(|file| repairs::lay_over(file, contents))
    }

    /// The late penalty and adjustments of a submission that has `earned` points after rule deductions.
    pub fn apply(&self, entry: &Entry, earned: f64, max_score: f64) -> Result<Ruling, Fault> {
        let adjustment = self.adjustments.get(&entry.id);
        let mut ruling = match &self.late {
            Some(late) => {
                let extension = adjustment.and_then(|adjustment| adjustment.extension.as_ref());
                lateness::rule(late, extension, &entry.handin, earned.max(0.0), max_score)?
            }
            None => Ruling::default(),
        };
        for (points, reason) in adjustment.iter().flat_map(|adjustment| &adjustment.points) {
            ruling.deductions.push(Deduction { reason: reason.clone(), points: -points });
        }
        Ok(ruling)
    }

    pub fn digest(&self) -> Key {
        Key::builder("policy").value(&self.late).value(&self.adjustments).value(&self.repairs).finish()
    }
}
