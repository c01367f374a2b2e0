//! A submission's points, group by group.

use crate::results::{Case, Group, Results, Status, Submission, Verdict, group_of, round_points};

/// How one submission did in one group.
#[derive(Debug, Clone, PartialEq)]
pub struct Standing<'a> {
    pub group: &'a Group,
    /// `None` if the group was not run, or the grade is withheld.
    pub score: Option<f64>,
    /// Empty for a hidden group in a student's view.
    pub cases: Vec<&'a Case>,
}

impl Standing<'_> {
    pub fn passed(&self) -> usize {
        self.cases.iter().filter(|case| case.verdict == Verdict::Pass).count()
    }

    /// Whether the group was run, earned all its points and shows no failure.
    pub fn is_full(&self) -> bool {
        self.score.is_some_and(|score| round_points(score) >= round_points(self.group.points))
            && self.passed() == self.cases.len()
    }
}

/// One row for each group of the assignment.
pub fn standings<'a>(results: &'a Results, submission: &'a Submission) -> Vec<Standing<'a>> {
    let empty = |group| Standing { group, score: group_score(results, submission, group), cases: Vec::new() };
    let mut standings: Vec<_> = results.groups.iter().map(empty).collect();
    for run in submission.cases.chunk_by(|a, b| a.group() == b.group()) {
        if let Some(standing) = standings.iter_mut().find(|standing| standing.group.name == run[0].group()) {
            standing.cases.extend(run);
        }
    }
    standings
}

/// `None` if the group was not run, or the grade is withheld.
pub fn group_score(results: &Results, submission: &Submission, group: &Group) -> Option<f64> {
    let recorded = submission.groups.iter().find(|score| score.name == group.name).map(|score| score.score);
    let was_on_offer = !group.hidden || results.unchecked_points == 0.0;
    match submission.status {
        Status::Graded => recorded,
        Status::BuildFailed => recorded.or(was_on_offer.then_some(0.0)),
        Status::Withheld => None,
    }
}

/// A group's name for a reader. The group of cases outside any folder has none of its own.
pub fn group_label(name: &str) -> &str {
    if name.is_empty() { "cases" } else { name }
}

pub fn is_hidden(results: &Results, case_id: &str) -> bool {
    results.groups.iter().any(|group| group.hidden && group.name == group_of(case_id))
}
