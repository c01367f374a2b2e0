//! `cases bless`.

use crate::common::Course;
use crate::support::*;

#[test]
fn missing_outputs_are_written_and_different_ones_wait_to_be_told() {
    let course =
        maze_course("maze-dfs", "reference-outputs = \"outputs\"\nmaze.found-message = \"Got it\"\n");
    course.write("cases/a/new.in", "1 0 0 0 0 0 0").write("cases/a/old.in", "1 5 5 5 5 5 5");
    course.write("outputs/a/old.out", "Solution found:\n5 5\n");
    let before = course.files();
    assert_says(&course.run("cases bless --check", 1), &["1 reference output missing, 1 different"]);
    assert_eq!(course.files(), before);

    assert_says(&course.run("cases bless", 1), &["- Solution found:", "+ Got it", "--overwrite"]);
    assert_eq!(course.read("outputs/a/new.out"), "Got it\n0 0\n");
    assert_eq!(course.read("outputs/a/old.out"), "Solution found:\n5 5\n");
    course.run("cases bless --overwrite", 0);
    assert_eq!(course.read("outputs/a/old.out"), "Got it\n5 5\n");
}

#[test]
fn answers_beside_their_inputs_stay_there() {
    let course = Course::with("[assignments.echo]\njudge = \"lines\"\ncases = \"cases\"\n");
    course
        .write("cases/1.in", "one\n")
        .write("cases/1.ans", "\u{feff}one\r\n")
        .write("cases/v1.2.in", "two\n");
    course.write("cases/3.in", "three\n").write("cases/3.ans", "old\n").write("cases/3.out", "old\n");
    course.script("echo", "cat");
    assert_says(&course.run("cases bless", 2), &["--program"]);
    assert_says(&course.run("cases bless --program echo --overwrite", 0), &["1 up to date"]);
    let outputs = ["v1.2.ans", "3.ans", "3.out"].map(|name| course.read(&format!("cases/{name}")));
    assert_eq!(outputs, ["two\n", "three\n", "three\n"]);
}

#[test]
fn a_crash_on_one_case_writes_nothing() {
    let course = Course::echo("");
    course.write("cases/a/0.in", "zero\n").script("flaky", "read word; [ $word != two ] || exit 9; echo new");
    let before = course.files();
    assert_says(&course.run("cases bless --program flaky --overwrite", 2), &["cases/b/2.in", "status 9"]);
    assert_eq!(course.files(), before);
}

#[test]
fn an_output_that_the_judge_rejects_is_never_written() {
    let course = maze_course("maze-bfs", "");
    course.write("cases/a.in", "1 3\nS.F\n").script("copy", "cat");
    assert_says(&course.run("cases bless --program copy", 2), &["the judge rejects"]);
    assert!(!course.path("cases/a.ans").exists());
}

#[test]
fn the_program_may_be_in_a_language_that_students_may_not_use() {
    let course = Course::echo("accept = [\"c++\"]\nsources = [\"echo.cpp\"]\n");
    course.write("solution.py", "print(input())\n");
    course.run("cases bless --check --program solution.py", 0);
}
