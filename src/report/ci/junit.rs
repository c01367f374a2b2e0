//! JUnit XML, as GitLab and Jenkins read it.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::plain::{self, Message};
use crate::report::overview::{self, Standing};
use crate::results::{Case, Status, StudentView, Verdict};
use crate::text;

/// A suite for each group, and one for what befell the submission as a whole.
pub fn junit(view: &StudentView) -> String {
    let (results, submission) = (view.results(), view.submission());
    let assignment = text::visible(&results.assignment);
    let mut report = Report::new(&assignment);

    let mut whole = TestSuite::new(&assignment);
    whole.add_property(("score", plain::score(results, submission).as_str()));
    if let Some(blocker) = plain::blocker(submission) {
        let name = if submission.status == Status::Withheld { "grade" } else { "build" };
        add(&mut whole, name, unsuccessful(NonSuccessKind::Error, &blocker));
    }
    // GitLab keeps only the first test of each name.
    for (number, deduction) in (1..).zip(submission.deductions.iter().filter(|taken| taken.points > 0.0)) {
        let status = unsuccessful(NonSuccessKind::Failure, &plain::deduction(deduction));
        add(&mut whole, &format!("deduction {number}"), status);
    }
    let remarks = plain::join(plain::leads(submission).chain(plain::remarks(submission)));
    whole.set_system_out(plain::paragraphs([plain::score(results, submission), remarks]));
    report.add_test_suite(whole);

    if submission.status == Status::Graded {
        // GitLab shows nothing of a suite's own output, so the first failure carries the diagnosis.
        let mut leads = plain::join(plain::leads(submission));
        for standing in overview::standings(results, submission) {
            let label = text::visible(overview::group_label(&standing.group.name));
            let mut suite = TestSuite::new(format!("{assignment}.{label}"));
            suite.add_property(("score", plain::group_score(&standing).as_str()));
            if standing.group.hidden {
                add(&mut suite, "hidden cases", hidden_status(&standing));
            }
            for case in standing.cases {
                add(&mut suite, &case.id, case_status(case, &mut leads));
            }
            report.add_test_suite(suite);
        }
    }
    report.to_string().expect("writing XML to memory cannot fail")
}

fn add(suite: &mut TestSuite, name: &str, status: TestCaseStatus) {
    let mut test = TestCase::new(text::visible(name), status);
    test.set_classname(suite.name.clone());
    suite.add_test_case(test);
}

fn unsuccessful(kind: NonSuccessKind, message: &Message) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(kind);
    status.set_message(&message.title).set_description(message.text());
    status
}

fn case_status(case: &Case, leads: &mut String) -> TestCaseStatus {
    let (mut status, leads) = match case.verdict {
        Verdict::Pass => return TestCaseStatus::success(),
        Verdict::Skipped => (TestCaseStatus::skipped(), String::new()),
        _ => (TestCaseStatus::non_success(NonSuccessKind::Failure), std::mem::take(leads)),
    };
    let phrase = overview::verdict_phrase(case.verdict);
    status
        .set_type(case.verdict.name())
        .set_message(format!("{phrase}: {}", text::visible(overview::reason(case))))
        .set_description(plain::paragraphs([format!("{phrase}: {}", plain::case(case)), leads]));
    status
}

fn hidden_status(standing: &Standing<'_>) -> TestCaseStatus {
    let mut status = match standing.score {
        None => TestCaseStatus::skipped(),
        Some(_) if standing.is_full() => TestCaseStatus::success(),
        Some(_) => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    let score = plain::group_score(standing);
    status.set_message(&score).set_description(format!("Hidden cases: {score}."));
    status
}
