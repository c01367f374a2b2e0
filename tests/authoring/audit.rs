//! `cases audit`.

use crate::common::Course;
use crate::support::*;

/// Adds every input that the audit offers to the group `basics`.
fn take_advice(course: &Course, printed: &str) {
    for (number, offer) in printed.split("\n  new-").skip(1).enumerate() {
        let rows = offer.lines().skip(1).map_while(|line| line.strip_prefix("  │ "));
        course.write(&format!("cases/basics/new-{number}.in"), rows.collect::<Vec<_>>().join("\n"));
    }
}

/// Upper-cases a word. Copying earns nothing, and no two answers are the same.
fn shouting(more: &str) -> Course {
    let course = Course::echo(&format!("samples = \"samples\"\n{more}"));
    course
        .case("a/1", "one\n", "ONE\n")
        .case("b/2", "two\n", "TWO\n")
        .script("samples/accepted/right", "tr a-z A-Z");
    course
}

#[test]
fn the_mazes_that_it_offers_catch_every_survivor() {
    for (judge, case) in [("maze-dfs", "3 0 0 0 1 0 2 0 0 0 2"), ("maze-bfs", "1 3\nS.F\n")] {
        let course = maze_course(judge, "");
        course.write("cases/basics/line.in", case);
        let printed = course.run("cases audit", 1);
        assert_says(&printed, &["survives every case"]);
        take_advice(&course, &printed);
        let output = course.mazegrade(&["cases", "audit"]).output().unwrap();
        assert_says(&String::from_utf8(output.stdout).unwrap().replace(' ', ""), &["knownfaultsok"]);
    }
}

#[test]
fn hidden_and_worthless_cases_are_not_enough_to_catch_a_fault() {
    let course =
        maze_course("maze-bfs", "groups = { a = { points = 1 }, b = { points = 1, hidden = true } }\n");
    course.write("cases/a/line.in", "1 3\nS.F\n").write("cases/b/wrap.in", "2 2\n#S\nF#\n");
    assert_says(
        &course.run("cases audit", 1),
        &["(row-wrap) is caught only by hidden cases, such as b/wrap"],
    );
    course.edit("grade.toml", "points = 1, hidden = true", "points = 0");
    assert_says(&course.run("cases audit", 1), &["(row-wrap) survives every case"]);
}

#[test]
fn stale_unfair_and_duplicate_cases_are_all_reported_at_once() {
    let course = from_template("dfs");
    let room: String = (0..36).map(|cell| format!("{} {}\n", cell / 6, cell % 6)).collect();
    course.write("cases/dfs/loops/big-room.in", format!("37\n{room}9 9\n0 0\n9 9\n"));
    course
        .write("cases/dfs/loops/one.in", "2 70 0 70 1 70 0 70 1")
        .write("cases/dfs/order/two.in", "2\n70 1\n70 0\n70 0\n70 1\n");
    course.write("reference-outputs/dfs/basics/sample.out", "No solution found\n");
    course.write("reference-outputs/dfs/basics/gone.out", "No solution found\n");
    assert_says(
        &course.run("cases audit", 1),
        &[
            "loops/big-room is unfair",
            "order/two and loops/one are duplicates",
            "basics/sample is stale",
            "gone.out is a reference output without a case",
            "dfs: 4 problems",
        ],
    );
}

#[test]
fn a_limit_is_too_close_for_the_handouts_algorithm() {
    let course = from_template("bfs");
    course.edit("grade.toml", "time-limit = \"2s\"", "time-limit = \"40ms\"");
    assert_says(
        &course.run("cases audit", 1),
        &["too close: by estimate", "of 40 ms on large/spiral", "bfs: 1 problem"],
    );
}

#[test]
fn a_limit_is_too_close_for_an_accepted_sample() {
    let course = Course::echo("samples = \"samples\"\ntime-limit = \"1s\"\n");
    let source = "#include <stdio.h>\n#include <time.h>\n\
                  int main(void) { while (clock() < CLOCKS_PER_SEC * 0.55); for (int c; (c = getchar()) != EOF;) putchar(c); }";
    course.write("samples/accepted/slow.c", source);
    assert_says(&course.run("cases audit", 1), &["too close: samples/accepted/slow.c takes"]);
}

#[test]
fn free_points_count_only_where_requires_lets_them() {
    let course = shouting("groups = { a = { points = 60 }, b = { points = 40 } }\n");
    course.case("b/2", "2\n", "2\n");
    assert_says(&course.run("cases audit", 1), &["copies its input earns 40 of 100 points, on b/2"]);
    course.edit("grade.toml", "points = 40", "points = 40, requires = \"a\"");
    course.run("cases audit", 0);
    course.case("a/3", "One\n", "ONE\n");
    assert_says(&course.run("cases audit", 1), &["always prints the answer to a/1 earns 60 of 100 points"]);
}

#[test]
fn samples_must_end_as_their_folders_say() {
    let course = shouting(
        "groups = { a = { points = 1 }, b = { points = 1, hidden = true } }\ntime-limit = \"200ms\"\n",
    );
    course.script("samples/Wrong_Answer/silent", ":").script("samples/crash/exits", "exit 1");
    course.script("samples/time_limit_exceeded/spins", "while :; do :; done");
    course.write("samples/build-failed/typo.py", "def\n").write("samples/README.md", "Notes");
    assert_says(&course.run("cases audit", 0), &["5 of 5"]);

    course.script("samples/accepted/copies", "cat").write("samples/accepted/typo.py", "def\n");
    course
        .script("samples/Wrong_Answer/right", "tr a-z A-Z")
        .script("samples/Wrong_Answer/constant", "echo ONE");
    course.script("samples/run_time_error/silent", ":");
    assert_says(
        &course.run("cases audit", 1),
        &[
            "copies should pass, but fails 2 cases",
            "typo.py cannot be graded",
            "right survives every case",
            "constant is caught only by hidden cases",
            "never gets crash, but wrong-answer on a/1",
            "5 of 10",
        ],
    );
    course.script("samples/acepted/right", "cat");
    assert_says(&course.run("cases audit", 2), &["did you mean `accepted`"]);
}

#[test]
fn a_sample_that_survives_gets_a_small_maze() {
    let course = maze_course("maze-bfs", "args = [\"{input}\", \"{output}\"]\nsamples = \"samples\"\n");
    course
        .write("cases/basics/line.in", "1 3\nS.F\n")
        .script("samples/wrong_answer/one-row", "tr . '*' <$1 >$2");
    let printed = course.run("cases audit", 1);
    take_advice(&course, printed.split_once("one-row survives every case").unwrap().1);
    assert_says(&course.run("cases audit", 1), &["1 of 1 end as their folders say"]);
}

#[test]
fn a_checker_that_crashes_on_an_empty_output_is_a_problem() {
    let course = shouting("checker = \"checker\"\n");
    course.edit("grade.toml", "\"lines\"", "\"kattis\"");
    course.script("checker", "read word || exit 1; [ \"$word\" = \"$(cat \"$2\")\" ] && exit 42; exit 43");
    assert_says(&course.run("cases audit", 1), &["prints nothing would get no grade", "echo: 1 problem"]);
}
