//! Runs a suite group by group, so that a group runs only if its prerequisite earned something.

use std::sync::Arc;

use super::run::Shown;
use super::{Grader, Run, Subject, Withheld};
use crate::results::{self, GroupScore, Verdict, round_points};
use crate::score;
use crate::suite::{Case, Group, Scope, Suite};

/// Failures of each group that keep their evidence in the results.
const DETAILED_FAILURES: usize = 3;

/// How one program did on a suite.
pub struct Marks<'a> {
    suite: &'a Suite,
    /// For each case; `None` where it did not run.
    pub runs: Vec<Option<Arc<Run>>>,
    /// For each group, the share of its points earned; `None` outside the scope.
    shares: Vec<Option<f64>>,
}

impl Grader<'_> {
    pub fn mark(&self, subject: &mut Subject<'_>, scope: Scope) -> Result<Marks<'_>, Withheld> {
        let suite = &self.suite;
        let mut marks =
            Marks { suite, runs: vec![None; suite.cases.len()], shares: vec![None; suite.groups.len()] };
        let in_scope =
            |group: &Group| !group.cases.is_empty() && (scope == Scope::All || !group.summary.hidden);
        loop {
            let is_ready = |(index, group): &(usize, &Group)| {
                let is_unblocked = group.requires.is_none_or(|required| marks.shares[required].is_some());
                in_scope(group) && marks.shares[*index].is_none() && is_unblocked
            };
            let wave: Vec<(usize, &Group)> = suite.groups.iter().enumerate().filter(is_ready).collect();
            if wave.is_empty() {
                return Ok(marks);
            }
            let counts =
                |group: &Group| group.requires.is_none_or(|required| marks.shares[required] > Some(0.0));
            let due = wave.iter().filter(|(_, group)| counts(group));
            let due: Vec<usize> = due.flat_map(|(_, group)| group.cases.clone()).collect();
            let cases: Vec<&Case> = due.iter().map(|index| &suite.cases[*index]).collect();
            for (index, run) in due.into_iter().zip(subject.run(&cases)?) {
                marks.runs[index] = Some(run);
            }
            for (index, group) in wave {
                let verdicts = group.cases.clone().map(|case| marks.verdict(case));
                marks.shares[index] =
                    Some(score::share(verdicts, group.scoring, self.settings().wrong_format_credit));
            }
        }
    }
}

impl<'a> Marks<'a> {
    fn verdict(&self, case: usize) -> Verdict {
        self.runs[case].as_ref().map_or(Verdict::Skipped, |run| run.verdict)
    }

    fn earned(&self) -> impl Iterator<Item = (&Group, f64)> {
        let shares = self.suite.groups.iter().zip(&self.shares);
        shares.filter_map(|(group, share)| Some((group, group.summary.points * (*share)?)))
    }

    /// Not rounded.
    pub fn raw_score(&self) -> f64 {
        self.earned().fold(0.0, |sum, (_, points)| sum + points)
    }

    /// The cases that ran.
    pub fn ran(&self) -> Vec<(&'a Case, &Run)> {
        let runs = self.suite.cases.iter().zip(&self.runs);
        runs.filter_map(|(case, run)| Some((case, run.as_deref()?))).collect()
    }

    pub fn group_scores(&self) -> Vec<GroupScore> {
        let score = |(group, points): (&Group, f64)| GroupScore {
            name: group.summary.name.clone(),
            score: round_points(points),
        };
        self.earned().map(score).collect()
    }

    pub fn cases(&self) -> Vec<results::Case> {
        let mut cases = Vec::with_capacity(self.suite.cases.len());
        for (group, _) in self.earned() {
            // Small failures are the ones worth reading.
            let mut shown: Vec<usize> =
                group.cases.clone().filter(|case| self.verdict(*case).is_failure()).collect();
            shown.sort_by_key(|case| self.suite.cases[*case].input.len());
            shown.truncate(DETAILED_FAILURES);
            cases.extend(group.cases.clone().map(|index| {
                let case = &self.suite.cases[index];
                let Some(run) = &self.runs[index] else {
                    let reason =
                        group.summary.requires.as_ref().map(|name| format!("needs points in {name}"));
                    return results::Case {
                        id: case.id.clone(),
                        verdict: Verdict::Skipped,
                        reason,
                        detail: None,
                    };
                };
                run.outcome(case, if shown.contains(&index) { Shown::InDetail } else { Shown::Briefly })
            }));
        }
        cases
    }
}
