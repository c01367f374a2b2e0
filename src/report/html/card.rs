//! One submission in full: the body of a feedback page, and the staff report's drill-down.

use askama::Template;

use super::picture::Drawing;
use crate::report::overview::{self, Mistake, Standing};
use crate::results::{
    Case, Category, Detail, DiffLine, Finding, Results, Side, Status, Submission, Verdict, points,
};
use crate::text;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Student,
    /// With the number of cases to illustrate, though each mistake gets at least one.
    Staff {
        examples: usize,
    },
}

#[derive(Template)]
#[template(path = "card.html")]
pub struct Card<'a> {
    results: &'a Results,
    pub submission: &'a Submission,
    audience: Audience,
    cause: Option<&'a Finding>,
    standings: Vec<Standing<'a>>,
    mistakes: Vec<Mistake<'a>>,
}

impl<'a> Card<'a> {
    pub fn new(results: &'a Results, submission: &'a Submission, audience: Audience) -> Self {
        let (standings, mistakes) = match submission.status {
            Status::Graded => (overview::standings(results, submission), overview::mistakes(submission)),
            Status::BuildFailed | Status::Withheld => Default::default(),
        };
        Self { results, submission, audience, cause: overview::cause(submission), standings, mistakes }
    }

    fn is_for_staff(&self) -> bool {
        self.audience != Audience::Student
    }

    /// Without the cause, which is shown apart.
    fn findings(&self, category: Category) -> Vec<&'a Finding> {
        let is_cause = |finding| self.cause == Some(finding);
        overview::findings(self.submission, category).filter(|finding| !is_cause(*finding)).collect()
    }

    /// The cases of a mistake to show with their evidence.
    fn examples(&self, mistake: &Mistake<'a>) -> Vec<(&'a Case, &'a Detail)> {
        let most = match self.audience {
            Audience::Student => usize::MAX,
            Audience::Staff { examples } => (examples / self.mistakes.len()).max(1),
        };
        mistake.cases.iter().map_while(|case| Some((*case, case.detail.as_deref()?))).take(most).collect()
    }

    /// Whether every case in view passed while points were lost in cases that are not.
    fn lost_only_unseen(&self) -> bool {
        let mut short = self.standings.iter().filter(|row| row.score.is_some() && !row.is_full()).peekable();
        short.peek().is_some() && short.all(|row| row.cases.is_empty())
    }

    fn passed_everything(&self) -> bool {
        let mut checked = self.standings.iter().filter(|row| row.score.is_some()).peekable();
        checked.peek().is_some() && checked.all(Standing::is_full)
    }
}

/// `part` of `whole` from 0 to 100. Only all of it rounds to 100, and only none of it to 0.
pub fn percent(part: f64, whole: f64) -> u8 {
    match part / whole {
        share if share >= 1.0 => 100,
        share if share > 0.0 => (share * 100.0).round().clamp(1.0, 99.0) as u8,
        _ => 0,
    }
}

/// A deduction as a change to the score: "−5" or "+2".
fn change(deducted: f64) -> String {
    format!("{}{}", if deducted < 0.0 { '+' } else { '−' }, points(deducted.abs()))
}

/// The class and the sign of a line in a diff.
fn marking(line: &DiffLine) -> (&'static str, &'static str) {
    match line.side {
        Side::Both => ("both", ""),
        Side::Expected => ("expected", "−"),
        Side::Actual => ("actual", "+"),
        Side::Gap => ("gap", "⋮"),
    }
}
