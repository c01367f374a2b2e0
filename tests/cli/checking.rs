use std::io::{BufRead, BufReader};
use std::process::Stdio;

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::Course;

fn with_hidden_group() -> Course {
    let course = Course::echo("groups.a.points = 6\ngroups.b = { points = 4, hidden = true }");
    course.case("b/secret-name", "secret input\n", "secret answer\n");
    course.script("class/echoes", "tee /dev/stderr");
    course
}

#[test]
fn check_says_how_many_points_it_leaves_out() {
    let course = with_hidden_group();
    course
        .mazegrade(&["check", "class/echoes"])
        .assert()
        .success()
        .stdout(contains("6 / 6").and(contains("leaves out 4 points")));
    course
        .mazegrade(&["check", "class/echoes", "--staff"])
        .assert()
        .code(1)
        .stdout(contains("8 / 10").and(contains("secret input")));
}

#[test]
fn nothing_that_a_student_sees_comes_from_a_hidden_case() {
    let course = with_hidden_group();
    for format in ["text", "json", "junit", "github", "gradescope"] {
        let checked = course.mazegrade(&["check", "class/echoes", "--format", format]).assert().success();
        checked.stdout(contains("secret").not()).stderr(contains("secret").not());
    }
    course
        .mazegrade(&["check", "class/echoes", "--case", "secret-nam"])
        .assert()
        .code(2)
        .stderr(contains("secret-name").not());
    course.mazegrade(&["grade"]).assert().success();
    assert!(course.read("results/echo/results.json").contains("secret input"));
    assert!(!course.read("results/echo/feedback/echoes.html").contains("secret"));
}

#[test]
fn a_minimum_score_replaces_full_marks_as_the_gate() {
    let course = Course::echo("");
    course.script("half", "echo one");
    course.mazegrade(&["check", "half"]).assert().code(1);
    course.mazegrade(&["check", "half", "--min-score", "1"]).assert().success();
    course
        .mazegrade(&["check", "half", "--min-score", "1.5"])
        .assert()
        .code(1)
        .stderr(contains("below the minimum"));
}

#[test]
fn one_case_is_shown_in_full_even_if_it_passes_or_would_be_skipped() {
    let course = Course::echo("groups.a.points = 1\ngroups.b = { points = 1, requires = \"a\" }");
    course.script("constant", "echo two; echo thinking >&2");
    for id in ["b/2", "2", "cases/b/2.in"] {
        let shown = course.mazegrade(&["check", "constant", "--case", id]).assert().success();
        shown.stdout(contains("b/2: pass").and(contains("your output\n│ two")).and(contains("│ thinking")));
    }
}

#[test]
fn a_maze_of_ones_own_is_judged() {
    let course = Course::with("[assignments.bfs]\njudge = \"maze-bfs\"\ncases = \"cases\"");
    course.write("cases/row.in", "1 3\nS.F\n").script("copies", "cat");
    let check =
        |maze: &str| course.mazegrade(&["check", "copies", "--input", "-"]).write_stdin(maze).assert();
    check("1 4\nS..F\n").code(1).stdout(contains("S**F"));
    check("1 4\nS.").code(2).stderr(contains("cannot be judged"));
}

#[test]
fn colour_is_used_only_where_it_is_wanted() {
    let course = Course::echo("");
    course.script("class/wrong", "echo no");
    for args in [&["grade"][..], &["check", "class/wrong"]] {
        course.mazegrade(args).assert().stdout(contains("\x1b").not()).stderr(contains("\x1b").not());
        course.mazegrade(args).env("CLICOLOR_FORCE", "1").assert().stdout(contains("\x1b["));
        course
            .mazegrade(args)
            .env("CLICOLOR_FORCE", "1")
            .env("NO_COLOR", "1")
            .assert()
            .stdout(contains("\x1b").not());
    }
}

#[test]
fn a_programs_output_stays_text_in_a_terminal_and_a_ci_log() {
    let course = Course::echo("");
    course.script(
        "hostile",
        r"printf '\033]0;title\007\377\n::error::forged\n##[error]forged\n' | tee /dev/stderr",
    );
    for args in [&["check", "hostile"][..], &["check", "hostile", "--case", "a/1"]] {
        let output = course.mazegrade(args).env("CLICOLOR_FORCE", "1").output().unwrap();
        let shown = String::from_utf8(output.stdout).unwrap();
        assert!(shown.contains("forged") && !shown.contains("\x1b]") && !shown.contains("##["), "{shown}");
        assert!(
            anstream::adapter::strip_str(&shown)
                .to_string()
                .lines()
                .all(|line| !line.trim_start().starts_with("::"))
        );
    }
}

#[test]
fn watch_checks_again_when_a_file_is_saved() {
    let course = Course::echo("");
    course.script("work/solver", "echo no");
    // The timeout ends the watcher, and so this test, if no second check comes.
    let mut command = course.process("timeout");
    command.args(["120", crate::common::MAZEGRADE, "check", "work", "--watch"]);
    let mut watcher = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(watcher.stdout.take().unwrap()).lines().map_while(Result::ok);
    let failed_first = lines.any(|line| line.contains("0 / 2"));
    course.script("work/solver", "cat");
    let passed_later = lines.any(|line| line.contains("2 / 2"));
    rustix::process::kill_process(rustix::process::Pid::from_child(&watcher), rustix::process::Signal::TERM)
        .unwrap();
    watcher.wait().unwrap();
    assert!(failed_first && passed_later);
}
