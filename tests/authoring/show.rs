//! `cases show`.

use crate::common::Course;
use crate::support::*;

#[test]
fn a_maze_is_drawn_with_its_answer_even_beside_a_broken_case() {
    let course = maze_course("maze-dfs", "");
    course.write("cases/a/corner.in", "3 0 0 0 1 1 1 0 0 1 1").write("cases/a/broken.in", "x");
    assert_says(
        &course.run("cases show corner", 0),
        &["a/corner: visible", "0  S v\n1  # F", "Solution found:"],
    );
    assert_says(&course.run("cases show broken", 2), &["does not parse"]);
    assert_says(&course.run("cases show a/cornre", 2), &["did you mean `a/corner`"]);
    course.write("cases/a/corner.out", "No solution found\n");
    assert_says(&course.run("cases show corner", 0), &["stale"]);
}

#[test]
fn other_cases_are_shown_as_harmless_text() {
    let course = Course::echo("");
    course.case("a/1", "in\x1b[2J\n", "out\n");
    assert_says(&course.run("cases show cases/a/1.in", 0), &["│ in\\u{1b}[2J", "│ out"]);
}
