use mazegrade::report::ci::gradescope;
use mazegrade::results::{Results, Submission};
use serde_json::Value;

use crate::fixtures::*;

fn report(submission: Submission) -> Value {
    serde_json::from_str(&gradescope(&class([submission]))).unwrap()
}

/// The report without the tests that have one of these visibilities.
fn without(mut report: Value, visibilities: &[&str]) -> String {
    let tests = report["tests"].as_array_mut().unwrap();
    tests.retain(|test| !visibilities.contains(&test["visibility"].as_str().unwrap()));
    format!("{} {}", report["output"], report["tests"])
}

#[test]
fn a_faulty_submission_reads_well() {
    insta::assert_snapshot!(gradescope(&class([faulty("ada")])));
}

#[test]
fn the_tests_add_up_to_the_score_after_deductions() {
    let report = report(faulty("ada"));
    let sum =
        |key| report["tests"].as_array().unwrap().iter().filter_map(|test| test[key].as_f64()).sum::<f64>();
    assert_eq!((report["score"].as_f64(), sum("score"), sum("max_score")), (Some(57.5), 57.5, 100.0));
}

#[test]
fn hidden_cases_reach_only_staff_even_after_grades_are_published() {
    for submission in [faulty("ada"), failing_hidden("ada")] {
        let report = report(submission);
        assert!(report.to_string().contains(&format!("secret/{SECRET}-")));
        assert!(!without(report, &["hidden"]).contains(SECRET));
    }
}

#[test]
fn until_grades_are_published_a_hidden_failure_changes_nothing_visible() {
    let visible = |submission| without(report(submission), &["hidden", "after_published"]);
    assert_eq!(visible(failing_hidden("ada")), visible(correct("ada")));
}

#[test]
fn a_failed_build_scores_zero_and_says_why() {
    let report = report(build_failed("ada", "no quue"));
    assert_eq!(report["score"], 0.0);
    assert!(report["output"].as_str().unwrap().contains("no quue"));
    assert!(report["tests"].as_array().unwrap().iter().all(|test| test["status"] == "failed"));
}

#[test]
fn a_withheld_grade_has_no_score_anywhere() {
    for results in [class([withheld("ada")]), class([])] {
        let json = gradescope(&results);
        assert!(!json.contains("score") && json.contains("not a zero"), "{json}");
    }
}

#[test]
fn hostile_text_is_valid_json_and_is_shown_as_text() {
    let hostile = hostile();
    for submission in &hostile.submissions {
        let results = Results { submissions: vec![submission.clone()], ..hostile.clone() };
        let report: Value = serde_json::from_str(&gradescope(&results)).unwrap();
        assert!(report["output"].as_str().unwrap().contains("<img"));
        for key in ["output_format", "test_output_format", "test_name_format"] {
            assert_eq!(report[key], "text");
        }
    }
}
