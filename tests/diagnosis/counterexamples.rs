//! Shrinking a failure by running the program again.

use std::path::Path;

use mazegrade::maze::GridMaze;
use predicates::str::contains;
use serde_json::Value;

use crate::common::{Course, MAZEGRADE};
use crate::courses::{course, course_of, diagnoses, hand_in, room};

const CRASHES: &str = "examples/class/bfs/crash-on-no-path.c";
const WRAPS: &str = "examples/class/bfs/row-wrap.c";

/// Large mazes only, one of them without a path.
fn large_course(more: &str) -> Course {
    course_of("bfs", more, &[room(30, 40, None), room(40, 25, None), room(35, 30, Some(20))])
}

fn example_of(submission: &Value, verdict: &str) -> GridMaze {
    let example = &submission["counterexample"];
    assert_eq!(example["verdict"], verdict, "{submission:#}");
    let maze = GridMaze::parse(example["input"].as_str().unwrap().as_bytes()).unwrap();
    assert!(maze.grid().cells().len() <= 12, "{example:#}");
    maze
}

#[test]
fn a_crash_is_shrunk_alike_whatever_the_jobs_and_a_regrade_runs_nothing() {
    let course = large_course("");
    hand_in(&course, CRASHES, "class/one.c");
    course.mazegrade(&["grade", "class", "-j", "4"]).assert().success();
    let first = course.results("bfs");
    assert_eq!(example_of(&first["submissions"][0], "crash").distance(), None);

    let again = course.mazegrade(&["grade", "class"]).output().unwrap();
    assert!(String::from_utf8([again.stdout, again.stderr].concat()).unwrap().contains("made 0 runs"));
    assert_eq!(course.results("bfs"), first);
    course.mazegrade(&["grade", "class", "-j", "1", "--no-cache"]).assert().success();
    assert_eq!(course.results("bfs"), first);
}

#[test]
fn a_hang_is_shrunk_under_a_short_limit() {
    let course = large_course("time-limit = \"400ms\"");
    hand_in(&course, "tests/programs/bfs/other--hang-on-no-path.cpp", "one.cpp");
    let submission = course.check(&["one.cpp"]);
    assert_eq!(example_of(&submission, "timeout").distance(), None);
    assert!(submission["counterexample"]["reason"].as_str().unwrap().contains("100ms"));
}

#[test]
fn a_slow_language_that_never_finishes_is_not_run_again() {
    let course = course_of("bfs", "time-limit = \"20ms\"", &[room(5, 5, None)]);
    course.write("class/one.py", "while True:\n    pass\n");
    let output = course.mazegrade(&["grade", "class"]).output().unwrap();
    assert!(String::from_utf8([output.stdout, output.stderr].concat()).unwrap().contains("made 1 run "));
}

#[test]
fn an_unknown_bug_is_shrunk_by_degrees() {
    // It crashes on any maze with five rows or more, which the first tiny guesses do not have.
    let course = course_of("bfs", "", &[room(16, 16, None)]);
    course.script("one.sh", "read rows cols < \"$1\"\n[ \"$rows\" -lt 5 ] || kill -SEGV $$");
    assert!(example_of(&course.check(&["one.sh"]), "crash").grid().rows() >= 5);
}

#[test]
fn the_printed_command_works_and_the_stored_one_has_no_path() {
    let course = large_course("");
    hand_in(&course, WRAPS, "work/it's mine.c");
    let check = ["check", "it's mine.c", "-c", "../grade.toml"];
    let output = course.mazegrade(&check).current_dir(course.path("work")).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    let command = printed.lines().find(|line| line.contains("printf")).unwrap();

    let path =
        format!("{}:{}", Path::new(MAZEGRADE).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut shell = course.process("sh");
    shell.args(["-c", command]).env("PATH", path).current_dir(course.path("work"));
    assert_cmd::Command::from_std(shell).assert().code(1).stdout(contains("wraps round the end of a row"));

    let stored = course.check(&["work/it's mine.c"]);
    assert!(
        stored["counterexample"]["command"]
            .as_str()
            .unwrap()
            .ends_with("' | mazegrade check -a bfs --input -")
    );
}

#[test]
fn nothing_is_learnt_from_a_hidden_case() {
    let groups = "[assignments.bfs.groups]\nopen = { points = 1 }\nsecret = { points = 1, hidden = true }\n";
    let course = course("bfs", groups);
    course.write("cases/open/column.in", room(4, 1, None));
    course
        .write("cases/secret/wide.in", "3 5\nF#...\n.#.#S\n.....\n")
        .write("cases/secret/other.in", "2 3\nS.F\n...\n");
    hand_in(&course, WRAPS, "one.c");
    let submission = course.check(&["one.c", "--staff"]);
    assert_eq!(submission["score"], 1.0);
    assert_eq!((diagnoses(&submission), &submission["counterexample"]), (vec![], &Value::Null));
}

#[test]
fn diagnosis_can_be_turned_off_and_never_changes_a_score_or_a_verdict() {
    let graded = |setting: &str| {
        let groups =
            "[assignments.bfs.groups]\nall = { points = 1 }\nmore = { points = 1, requires = \"all\" }\n";
        let course = course_of("bfs", &format!("diagnose = {setting}\n{groups}"), &["2 3\nS.F\n...\n"]);
        course.write("cases/more/column.in", room(4, 1, None));
        hand_in(&course, WRAPS, "one.c");
        course.check(&["one.c"])
    };
    let (on, off) = (graded("true"), graded("false"));
    assert_eq!(diagnoses(&on), ["row-wrap"]);
    assert_eq!((diagnoses(&off), &off["counterexample"]), (vec![], &Value::Null));
    assert_eq!((&on["score"], &on["cases"]), (&off["score"], &off["cases"]));
    assert_eq!(on["cases"][1]["verdict"], "skipped");
}
