//! The one place where what a student may not see is removed.

use super::{Provenance, Results, Submission};

/// One student's results, without hidden cases, staff notes or classmates.
#[derive(Debug, Clone, PartialEq)]
pub struct StudentView(Results);

impl StudentView {
    pub fn of(results: &Results, submission: &Submission) -> Self {
        let is_visible = |name: &str| results.groups.iter().any(|group| group.name == name && !group.hidden);
        let mut submission = submission.clone();
        submission.cases.retain(|case| is_visible(case.group()));
        for detail in submission.cases.iter_mut().filter_map(|case| case.detail.as_mut()) {
            detail.staff_note = None;
        }
        submission.findings.retain(|finding| !finding.staff_only);
        Self(Results {
            schema: results.schema,
            assignment: results.assignment.clone(),
            max_score: results.max_score,
            unchecked_points: results.unchecked_points,
            provenance: Provenance { configuration: None, shard: None, ..results.provenance.clone() },
            groups: results.groups.clone(),
            submissions: vec![submission],
        })
    }

    /// Results that hold exactly one submission.
    pub fn results(&self) -> &Results {
        &self.0
    }

    pub fn submission(&self) -> &Submission {
        &self.0.submissions[0]
    }
}
