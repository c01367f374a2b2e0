//! The formats as the real command prints them.

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::Course;

#[test]
fn a_students_own_configuration_and_cases_change_nothing() {
    let course = Course::echo("");
    course.write("repository/main.c", "#include <stdio.h>\nint main(void) { puts(\"one\"); }\n");
    course.write("repository/grade.toml", "[assignments.echo]\njudge = \"lines\"\ncases = \"cases\"\n");
    course.write("repository/cases/b/2.in", "").write("repository/cases/b/2.out", "one\n");
    for (least, code) in [("1", 0), ("1.5", 1)] {
        let args = ["check", ".", "-c", "../grade.toml", "--min-score", least, "--format", "junit"];
        let mut check = course.mazegrade(&args);
        let outcome = check.current_dir(course.path("repository")).assert();
        outcome.code(code).stdout(contains("1 of 2 points").and(contains(r#"failures="1""#)));
    }
}

#[test]
fn a_compile_error_is_annotated_and_summarised_on_github() {
    let course = Course::echo("");
    course.write("lab/main.c", "int main(void) {\n  return missing;\n}\n").write("summary.md", "earlier\n");
    let mut check = course.mazegrade(&["check", "lab", "--format", "github"]);
    check.env("GITHUB_WORKSPACE", course.path("")).env("GITHUB_STEP_SUMMARY", course.path("summary.md"));
    check.assert().code(1).stdout(contains("\n::error file=lab/main.c,line=2,title=The build failed::"));
    assert!(course.read("summary.md").starts_with("earlier\n## echo"));
}

#[test]
fn a_minimum_that_no_program_can_reach_is_pointed_out() {
    let course = Course::echo("");
    course.write("main.c", "int main(void) {}\n");
    let advice = contains("This check offers only 2 points: lower --min-score.");
    course.mazegrade(&["check", "main.c", "--min-score", "60"]).assert().code(1).stderr(advice.clone());
    course.mazegrade(&["check", "main.c", "--min-score", "2"]).assert().code(1).stderr(advice.not());
}
