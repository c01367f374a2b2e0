//! Lateness, adjustments and staff repairs.

use crate::cache::Key;
use crate::config::Assignment;
use crate::fault::Fault;
use crate::intake::{Contents, Entry};
use crate::results::{Deduction, Finding};

pub struct Policy {}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Ruling {
    pub deductions: Vec<Deduction>,
    pub findings: Vec<Finding>,
}

impl Policy {
    pub fn load(assignment: &Assignment, _class: &[Entry]) -> anyhow::Result<Self> {
        let unused =
            assignment.late.is_none() && assignment.adjustments.is_none() && assignment.repairs.is_none();
        anyhow::ensure!(unused, "`late`, `adjustments` and `repairs` are not supported yet");
        Ok(Self {})
    }

    pub fn repair(&self, _entry: &Entry, _contents: &mut Contents) -> Result<(), Fault> {
        Ok(())
    }

    pub fn apply(&self, _entry: &Entry, _earned: f64, _max_score: f64) -> Result<Ruling, Fault> {
        Ok(Ruling::default())
    }

    pub fn digest(&self) -> Key {
        Key::builder("policy").finish()
    }
}
