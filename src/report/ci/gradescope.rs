//! The `results.json` of a Gradescope autograder.

use serde::Serialize;

use super::plain;
use crate::report::overview::{self, Standing};
use crate::results::{Deduction, Results, Status, StudentView, Submission, round_points};
use crate::text;

/// Gradescope renders any other format as HTML.
const TEXT: &str = "text";

#[derive(Serialize)]
struct Report {
    /// Absent for a withheld grade: any number here would go into the gradebook.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    output: String,
    output_format: &'static str,
    test_output_format: &'static str,
    test_name_format: &'static str,
    stdout_visibility: Visibility,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    name: String,
    #[serde(flatten)]
    points: Option<Points>,
    status: Outcome,
    output: String,
    visibility: Visibility,
}

#[derive(Serialize)]
struct Points {
    score: f64,
    max_score: f64,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum Outcome {
    Passed,
    Failed,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum Visibility {
    Visible,
    AfterPublished,
    Hidden,
}

/// Reports the first submission of `results`, which is the staff's view.
///
/// All that a student can ever see is written from a [`StudentView`]. What that lacks goes into one
/// test that only staff see.
pub fn gradescope(results: &Results) -> String {
    let nothing = Submission::default();
    let submission = results.submissions.first().unwrap_or(&nothing);
    let view = StudentView::of(results, submission);
    let shown = view.submission();

    let mut tests = Vec::from_iter(plain::blocker(shown).map(|blocker| Test {
        name: blocker.title.clone(),
        points: None,
        status: Outcome::Failed,
        output: blocker.text(),
        visibility: Visibility::Visible,
    }));
    let standings = overview::standings(view.results(), shown);
    tests.extend(standings.iter().filter_map(group_test));
    // A deduction can be a share of the total, which would give the hidden score away.
    let has_hidden = results.groups.iter().any(|group| group.hidden);
    let visibility = if has_hidden { Visibility::AfterPublished } else { Visibility::Visible };
    if shown.status != Status::Withheld {
        tests.extend(shown.deductions.iter().map(|deduction| deduction_test(deduction, visibility)));
    }
    tests.extend(staff_test(results, submission, &standings));

    let messages = plain::blocker(shown).into_iter().chain(plain::leads(shown)).chain(plain::remarks(shown));
    let report = Report {
        score: shown.score,
        output: plain::join(messages),
        output_format: TEXT,
        test_output_format: TEXT,
        test_name_format: TEXT,
        stdout_visibility: Visibility::Hidden,
        tests,
    };
    serde_json::to_string_pretty(&report).expect("the report has only text keys") + "\n"
}

fn group_test(standing: &Standing<'_>) -> Option<Test> {
    let (score, max_score) = (round_points(standing.score?), round_points(standing.group.points));
    let (tally, visibility) = if standing.group.hidden {
        (format!("Hidden cases: {}.", plain::group_score(standing)), Visibility::AfterPublished)
    } else if standing.cases.is_empty() {
        ("Not run.".to_owned(), Visibility::Visible)
    } else {
        let cases = text::count(standing.cases.len(), "case");
        (format!("{} of {cases} passed.", standing.passed()), Visibility::Visible)
    };
    Some(Test {
        name: text::visible(overview::group_label(&standing.group.name)),
        points: Some(Points { score, max_score }),
        status: if standing.is_full() { Outcome::Passed } else { Outcome::Failed },
        output: plain::paragraphs([tally, plain::join(plain::failures(&standing.cases))]),
        visibility,
    })
}

fn deduction_test(deduction: &Deduction, visibility: Visibility) -> Test {
    let message = plain::deduction(deduction);
    Test {
        name: message.title,
        points: Some(Points { score: round_points(-deduction.points), max_score: 0.0 }),
        status: if deduction.points > 0.0 { Outcome::Failed } else { Outcome::Passed },
        output: message.body,
        visibility,
    }
}

/// What the student's view lacks: findings for staff, and the failures of each group that it abridges.
fn staff_test(results: &Results, submission: &Submission, shown: &[Standing<'_>]) -> Option<Test> {
    let findings = submission.findings.iter().filter(|finding| finding.staff_only).map(plain::finding);
    let whole = overview::standings(results, submission);
    let abridged = whole.iter().zip(shown).filter(|(whole, shown)| whole.cases != shown.cases);
    let output = plain::join(findings.chain(abridged.flat_map(|(whole, _)| plain::failures(&whole.cases))));
    (!output.is_empty()).then(|| Test {
        name: "For staff only".to_owned(),
        points: None,
        status: Outcome::Failed,
        output,
        visibility: Visibility::Hidden,
    })
}
