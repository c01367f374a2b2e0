use mazegrade::report::html::{feedback, staff};
use mazegrade::results::{Category, Finding, Results, Verdict};

use crate::fixtures::*;

/// Leaves a page where `tests/browser/run` asks for it.
fn keep(name: &str, page: String) -> String {
    if let Some(folder) = std::env::var_os("BROWSER_PAGES") {
        std::fs::write(std::path::Path::new(&folder).join(name), &page).unwrap();
    }
    page
}

fn small_class() -> Results {
    class([
        correct("Ada"),
        faulty("Béa"),
        build_failed("Cy", "'quue' was not declared"),
        failing_hidden("Di"),
        faulty("Ed"),
        withheld("Flo"),
        failing_all("Gus", Verdict::Timeout, "it ran for over 1s"),
    ])
}

#[test]
fn staff_see_hidden_cases_and_withheld_grades_come_first() {
    let page = keep("small.html", staff(&small_class()));
    assert!(page.contains(&format!("secret/{SECRET}-3")) && page.contains("the checker says"));
    assert!(page.find("g++ is not installed").unwrap() < page.find("Example, Ada").unwrap());
    assert!(!page.contains("Check the configuration"));
}

#[test]
fn the_staff_report_carries_the_hint() {
    let page = staff(&class(vec![failing_all("a", Verdict::WrongFormat, "no header"); 5]));
    assert!(page.contains("5 of 5 submissions fail in the same way"));
}

#[test]
fn feedback_holds_nothing_hidden_and_no_classmate() {
    let results = small_class();
    for view in views(&results) {
        let own = view.submission();
        let page = keep(&format!("feedback-{}.html", own.id), feedback(&view));
        assert!(!page.contains(SECRET) && !page.contains("<script") && !page.contains(">review<"));
        assert!(results.submissions.iter().all(|other| page.contains(&other.name) == (other.id == own.id)));
    }
}

#[test]
fn feedback_never_calls_a_loss_a_pass() {
    let all_passed = "Every case that was run passed";
    assert!(feedback(&view(correct("a"))).contains(all_passed));
    assert!(feedback(&unchecked_view()).contains("30 not checked"));
    for (submission, words) in [
        (failing_hidden("a"), "points were lost on hidden cases"),
        (withheld("a"), "Not graded"),
        (build_failed("a", "x"), "quue.push(start);"),
        (failing_all("a", Verdict::Skipped, "it needs basics"), "8 cases skipped: it needs basics"),
    ] {
        let page = feedback(&view(submission));
        assert!(page.contains(words) && !page.contains(all_passed), "{words}");
    }
}

#[test]
fn a_leak_is_worth_fixing_but_is_not_called_the_cause_of_a_wrong_answer() {
    let mut submission = failing_all("a", Verdict::WrongAnswer, "the path differs");
    submission.findings.push(Finding::new(Category::Diagnosis, "leak", "The queue is never freed."));
    let page = feedback(&view(submission));
    assert!(page.contains("never freed") && !page.contains("Likely cause"));
    assert!(feedback(&view(faulty("a"))).contains("Likely cause"));
}

#[test]
fn hostile_text_is_escaped_and_spelled_out() {
    let results = hostile();
    let feedback =
        views(&results).enumerate().map(|(at, view)| keep(&format!("hostile-{at}.html"), feedback(&view)));
    for page in feedback.chain([keep("hostile.html", staff(&results))]) {
        assert!(page.contains("\\u{202e}") && !page.contains("<img") && !page.contains("<!--"));
        assert!(!page.contains(['\u{1b}', '\0', '\u{202e}']));
    }
}

#[test]
fn an_empty_class_and_an_assignment_without_points_have_no_undefined_figures() {
    for results in [class([]), class([withheld("a")]), Results { max_score: 0.0, ..class([correct("a")]) }] {
        let page = staff(&results);
        let body = page.split_once("<body>").unwrap().1.split_once("<script").unwrap().0;
        assert!(!body.contains("NaN") && !body.contains(">inf"));
    }
}

#[test]
fn a_class_of_a_thousand_fits_in_an_email() {
    let page = keep("large.html", staff(&large_class(1000)));
    assert!(page.len() < 15 << 20, "{} bytes", page.len());
    assert_eq!(page.matches("<noscript id=").count(), 1000);
}
