use std::process::Stdio;

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::json;

use crate::common::{Course, MAZEGRADE, submission};

#[test]
fn grade_writes_every_report_and_a_withheld_grade_is_no_zero() {
    let course = Course::echo("");
    course
        .script("class/right", "cat")
        .write("class/broken.py", "def (")
        .write("class/damaged.zip", "PK\x03\x04 and no more");
    course.mazegrade(&["grade"]).assert().code(3).stdout(contains("withheld"));

    let results = course.results("echo");
    assert_eq!(
        (&results["schema"], &results["assignment"], &results["max_score"]),
        (&json!(1), &json!("echo"), &json!(2.0))
    );
    for (id, status, score) in [
        ("right", "graded", json!(2.0)),
        ("broken", "build-failed", json!(0.0)),
        ("damaged", "withheld", json!(null)),
    ] {
        let one = submission(&results, id);
        assert_eq!((&one["status"], &one["score"], &one["raw_score"]), (&json!(status), &score, &score));
        assert!(course.path(&format!("results/echo/feedback/{id}.html")).is_file());
    }
    assert_eq!(submission(&results, "right")["cases"][0], json!({"id": "a/1", "verdict": "pass"}));
    let sheet = course.read("results/echo/grades.csv");
    assert!(
        sheet.contains("\nright,right,graded,2,2,2,") && sheet.contains("\ndamaged,damaged,withheld,,2,,"),
        "{sheet}"
    );
}

#[test]
fn a_name_cannot_become_a_formula() {
    let course = Course::echo("");
    course.script("class/=SUM(1+1)", "cat").mazegrade(&["grade"]).assert().success();
    let sheet = course.read("results/echo/grades.csv");
    assert!(sheet.contains("'=SUM") && !sheet.contains(",=") && !sheet.contains("\n="), "{sheet}");
}

#[test]
fn a_regrade_says_whose_score_changed_and_keeps_the_instructors_files() {
    let course = Course::echo("");
    course.script("class/fixed", "echo one").script("class/same", "cat").script("class/dropped", "cat");
    course.mazegrade(&["grade"]).assert().success().stdout(contains("last run").not());
    course.write("results/echo/upload.csv", "mine").script("class/fixed", "cat");
    std::fs::remove_file(course.path("class/dropped")).unwrap();

    let changes = "2 scores changed since the last run:\n  dropped  2 → absent\n  fixed    1 → 2\n";
    course.mazegrade(&["grade"]).assert().success().stdout(contains(changes));
    assert_eq!(course.read("results/echo/upload.csv"), "mine");
    assert!(!course.path("results/echo/feedback/dropped.html").exists());
    assert!(course.read("results/echo/replaced/1/grades.csv").contains("dropped,dropped,graded,2"));
    assert!(course.path("results/echo/replaced/1/feedback/dropped.html").exists());
}

#[test]
fn a_run_that_cannot_save_leaves_the_earlier_results_whole() {
    let course = Course::echo("");
    course.script("class/one", "echo no").mazegrade(&["grade"]).assert().success();
    let files = ["results.json", "grades.csv", "report.html", "feedback/one.html"];
    let snapshot = || files.map(|file| course.read(&format!("results/echo/{file}")));
    let before = snapshot();

    // With every run cached, the only files left to write are the results, and these are too large.
    course.script("class/one", "cat").mazegrade(&["grade", "--results", "elsewhere"]).assert().success();
    let mut limited = course.process("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -Sf 1; exec \"$0\" grade", MAZEGRADE]);
    assert_cmd::Command::from_std(limited).assert().code(3).stderr(contains("the grades were not saved"));
    assert_eq!(snapshot(), before);
}

#[test]
fn runs_at_the_same_time_leave_one_whole_set_of_results() {
    let course = Course::echo("");
    for class in 0..4 {
        for student in 0..5 {
            course.script(&format!("class{class}/s{class}-{student}"), "cat");
        }
    }
    let start = |class| {
        course
            .process(MAZEGRADE)
            .args(["grade", &format!("class{class}")])
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
    };
    for mut run in [0, 1, 2, 3].map(|class| start(class).unwrap()) {
        assert!(run.wait().unwrap().success());
    }
    let results = course.results("echo");
    for one in results["submissions"].as_array().unwrap() {
        let id = one["id"].as_str().unwrap();
        assert!(
            course.read("results/echo/grades.csv").contains(id)
                && course.read("results/echo/report.html").contains(id)
        );
        assert!(course.path(&format!("results/echo/feedback/{id}.html")).exists());
    }
    assert_eq!(course.path("results/echo/feedback").read_dir().unwrap().count(), 5);
}

#[test]
fn a_dry_run_lists_what_would_be_built_and_writes_nothing() {
    let course = Course::echo("");
    course.write("class/one/wrapper/echo.py", "print(input())").write("class/two/essay.pdf", "%PDF");
    let listed = course.mazegrade(&["grade", "--dry-run"]).assert().success();
    listed.stdout(contains("Python: ").and(contains("echo.py")).and(contains("no solver found")));
    assert!(!course.path("results").exists());
}
