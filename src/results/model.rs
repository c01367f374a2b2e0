//! The shape of `results.json`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Counterexample, Detail, Finding, Handin, Location};

/// The version of `results.json` that this release writes.
pub const SCHEMA: u32 = 1;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub schema: u32,
    pub assignment: String,
    /// The points that were on offer in this run.
    pub max_score: f64,
    /// The points of hidden groups that `check` did not run. They are not part of `max_score`.
    #[serde(default)]
    pub unchecked_points: f64,
    #[serde(default)]
    pub provenance: Provenance,
    #[serde(default)]
    pub groups: Vec<Group>,
    /// In order of id.
    pub submissions: Vec<Submission>,
}

/// What produced a set of results.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Provenance {
    pub version: String,
    /// The sandbox in force: `landlock`, `spare-uid` or `none`.
    pub protection: String,
    /// A digest of the settings, cases and policy. Absent from a student's view.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub configuration: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub index: u32,
    pub count: u32,
    /// A digest of the ids in the whole class.
    pub class: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    pub points: f64,
    pub hidden: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub requires: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Submission {
    /// Unique, stable between runs and safe as a file name.
    pub id: String,
    pub name: String,
    pub status: Status,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub withheld_reason: Option<String>,
    pub raw_score: Option<f64>,
    pub deductions: Vec<Deduction>,
    pub score: Option<f64>,
    #[serde(default)]
    pub groups: Vec<GroupScore>,
    pub cases: Vec<Case>,
    pub findings: Vec<Finding>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Counterexample>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub build: Option<Build>,
    #[serde(default)]
    pub handin: Handin,
}

impl Submission {
    pub fn needs_review(&self) -> bool {
        self.findings.iter().any(|finding| finding.review)
    }

    /// The cases that ran and did not pass.
    pub fn failures(&self) -> impl Iterator<Item = &Case> {
        self.cases.iter().filter(|case| case.verdict.is_failure())
    }

    pub fn passed(&self) -> usize {
        self.cases.iter().filter(|case| case.verdict == Verdict::Pass).count()
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Graded,
    BuildFailed,
    #[default]
    Withheld,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Graded => "graded",
            Self::BuildFailed => "build-failed",
            Self::Withheld => "withheld",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Deduction {
    pub reason: String,
    /// Negative for points that staff added.
    pub points: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GroupScore {
    pub name: String,
    pub score: f64,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Case {
    /// `GROUP/NAME`, or `NAME` for a case outside any folder.
    pub id: Arc<str>,
    pub verdict: Verdict,
    /// One sentence on why the case did not pass.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Kept for the first few failures of each group only.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<Box<Detail>>,
}

impl Case {
    pub fn group(&self) -> &str {
        group_of(&self.id)
    }
}

/// The group that a case id belongs to; empty for a case outside any folder.
pub fn group_of(case_id: &str) -> &str {
    case_id.split_once('/').map_or("", |(group, _)| group)
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Pass,
    WrongAnswer,
    WrongFormat,
    Crash,
    Timeout,
    MemoryLimit,
    OutputLimit,
    ResourceLimit,
    Skipped,
}

impl Verdict {
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Pass | Self::Skipped)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::WrongAnswer => "wrong-answer",
            Self::WrongFormat => "wrong-format",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
            Self::ResourceLimit => "resource-limit",
            Self::Skipped => "skipped",
        }
    }
}

/// What was built, and how that went.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Build {
    pub language: String,
    /// The student's files that were graded, under the student's own names.
    pub files: Vec<String>,
    /// The compiler or interpreter and its version.
    pub toolchain: String,
    pub flags: Vec<String>,
    /// Bounded.
    pub log: String,
    /// The first real error of a failed build.
    pub error: Option<BuildError>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct BuildError {
    pub message: String,
    pub location: Option<Location>,
}

impl std::fmt::Display for BuildError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.location {
            Some(location) if !self.message.starts_with(&location.file) => {
                write!(f, "{location}: {}", self.message)
            }
            _ => f.write_str(&self.message),
        }
    }
}

/// Points as people write them: `12`, `12.5`, `12.25`.
pub fn points(value: f64) -> String {
    // Adding zero turns -0 into 0.
    format!("{}", round_points(value) + 0.0)
}

/// Rounds to two decimals, halves away from zero.
pub fn round_points(value: f64) -> f64 {
    // Sums of fractions land a hair to either side of a true half, so settle those digits first.
    ((value * 1e8).round() / 1e6).round() / 100.0
}
