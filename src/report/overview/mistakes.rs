//! A submission's failures, gathered by their likely cause.

use super::largest_first;
use super::phrases::{opening, reason, verdict_phrase};
use crate::results::{Case, Category, Finding, Submission, Verdict};
use crate::text;

/// Failures of one submission that probably have one cause.
#[derive(Debug, Clone, PartialEq)]
pub struct Mistake<'a> {
    /// Never empty. The cases that carry evidence come first.
    pub cases: Vec<&'a Case>,
}

impl<'a> Mistake<'a> {
    /// Leads with the smallest example of each kind of reason, the commonest kind first.
    fn new(mut cases: Vec<&'a Case>) -> Self {
        cases.sort_by_key(|case| case.detail.as_ref().map_or(usize::MAX, |detail| detail.input.len()));
        let kinds = largest_first(cases.into_iter().map(|case| (opening(reason(case)), case)));
        let mut ranked: Vec<_> =
            kinds.into_iter().flat_map(|(_, cases)| cases.into_iter().enumerate()).collect();
        ranked.sort_by_key(|(rank, case)| (case.detail.is_none(), case.detail.is_some() && *rank > 0));
        Self { cases: ranked.into_iter().map(|(_, case)| case).collect() }
    }

    /// The case that best shows the mistake.
    pub fn example(&self) -> &'a Case {
        self.cases[0]
    }

    pub fn verdict(&self) -> Verdict {
        self.example().verdict
    }

    /// "Wrong answer on 12 cases".
    pub fn title(&self) -> String {
        format!("{} on {}", verdict_phrase(self.verdict()), text::count(self.cases.len(), "case"))
    }
}

/// A submission's failures by verdict, the commonest first. Reasons would split them too finely: one
/// wrong turn in the code is a dead end in this maze and a longer path in that one.
pub fn mistakes(submission: &Submission) -> Vec<Mistake<'_>> {
    mistakes_among(submission.failures())
}

/// Like [`mistakes`], for some of a submission's failures.
pub fn mistakes_among<'a>(failures: impl Iterator<Item = &'a Case>) -> Vec<Mistake<'a>> {
    let by_verdict = largest_first(failures.map(|case| (case.verdict, case)));
    by_verdict.into_iter().map(|(_, cases)| Mistake::new(cases)).collect()
}

/// The finding that best explains a submission's failures. A leak explains none.
pub fn cause(submission: &Submission) -> Option<&Finding> {
    let crashes = mistakes(submission).first()?.verdict() == Verdict::Crash;
    let memory_error = submission.findings.iter().find(|finding| crashes && finding.kind == "memory-error");
    memory_error.or_else(|| findings(submission, Category::Diagnosis).find(|finding| finding.kind != "leak"))
}

/// The reasons for which cases were skipped, each with its number of cases.
pub fn skips<'a>(cases: impl IntoIterator<Item = &'a Case>) -> Vec<(&'a str, usize)> {
    let skipped = cases.into_iter().filter(|case| case.verdict == Verdict::Skipped);
    let groups = largest_first(skipped.map(|case| (reason(case), ())));
    groups.into_iter().map(|(reason, cases)| (reason, cases.len())).collect()
}

/// A submission's findings of one category, in their recorded order.
pub fn findings(submission: &Submission, category: Category) -> impl Iterator<Item = &Finding> {
    submission.findings.iter().filter(move |finding| finding.category == category)
}
