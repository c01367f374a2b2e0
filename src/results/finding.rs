//! Diagnoses, notes and broken rules.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    /// A stable name such as `neighbor-order`, `recursion` or `leak`.
    pub kind: String,
    #[serde(default)]
    pub category: Category,
    pub message: String,
    #[serde(default)]
    pub location: Option<Location>,
    /// Staff should look at this submission.
    #[serde(default)]
    pub review: bool,
    /// Derived from a hidden case, or otherwise not for the student.
    #[serde(default)]
    pub staff_only: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Category {
    /// What is probably wrong with the program. It never changes the score.
    Diagnosis,
    /// A broken course rule, which may lead to a deduction.
    Rule,
    /// A choice that was made, or something worth knowing.
    #[default]
    Note,
}

impl Finding {
    pub fn new(category: Category, kind: impl Into<String>, message: impl Into<String>) -> Self {
        let (kind, message) = (kind.into(), message.into());
        Self { kind, category, message, location: None, review: false, staff_only: false }
    }

    pub fn note(kind: impl Into<String>, message: impl Into<String>) -> Self {
        Self::new(Category::Note, kind, message)
    }

    pub fn at(self, location: Location) -> Self {
        Self { location: Some(location), ..self }
    }

    pub fn for_review(self) -> Self {
        Self { review: true, ..self }
    }

    pub fn for_staff_only(self) -> Self {
        Self { staff_only: true, ..self }
    }
}

/// A place in a submission, under the student's own file name.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Location {
    pub file: String,
    /// From 1.
    pub line: u32,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}
