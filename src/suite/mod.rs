//! Loads the cases of an assignment and makes sure that they can be trusted.

mod listing;
mod load;

use std::ops::Range;
use std::sync::Arc;

pub use listing::{CaseFiles, list, position_of};
pub use load::{read_case_file, tidy};

use crate::cache::Key;
use crate::config::Scoring;
use crate::exec::Limits;
use crate::judge::CaseJudge;
use crate::results;

pub struct Suite {
    pub groups: Vec<Group>,
    /// Group by group.
    pub cases: Vec<Case>,
}

pub struct Group {
    pub summary: results::Group,
    pub scoring: Scoring,
    /// The position of the group that this one requires.
    pub requires: Option<usize>,
    /// Positions in [`Suite::cases`]. Empty for a group that is left out of this run.
    pub cases: Range<usize>,
}

pub struct Case {
    pub id: Arc<str>,
    pub hidden: bool,
    pub input: Arc<[u8]>,
    pub reference: Option<Arc<[u8]>>,
    /// Before any language's allowance.
    pub limits: Limits,
    pub judge: Box<dyn CaseJudge>,
    /// Covers the input, the reference output, the limits and the judge.
    pub key: Key,
}

/// Which cases a run covers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Visible,
    All,
}

impl Suite {
    /// The points on offer in this run.
    pub fn max_score(&self) -> f64 {
        self.points(|group| !group.cases.is_empty())
    }

    pub fn unchecked_points(&self) -> f64 {
        self.points(|group| group.cases.is_empty())
    }

    fn points(&self, counts: impl Fn(&Group) -> bool) -> f64 {
        self.groups.iter().filter(|group| counts(group)).fold(0.0, |sum, group| sum + group.summary.points)
    }

    /// The case that the user named.
    pub fn case(&self, typed: &str) -> anyhow::Result<&Case> {
        let ids: Vec<&str> = self.cases.iter().map(|case| &*case.id).collect();
        Ok(&self.cases[position_of(typed, &ids)?])
    }

    pub fn visible_cases(&self) -> impl Iterator<Item = &Case> {
        self.cases.iter().filter(|case| !case.hidden)
    }
}
