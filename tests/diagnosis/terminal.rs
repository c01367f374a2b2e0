//! What a student reads.

use crate::common::Course;
use crate::courses::{course_of, hand_in, room};

fn rings() -> Course {
    let ring = |ends: &str| format!("8\n0 0\n0 1\n0 2\n1 0\n1 2\n2 0\n2 1\n2 2\n{ends}\n");
    course_of("dfs", "", &["0 2\n2 0", "0 2\n1 2", "0 2\n0 1", "0 0\n2 2"].map(ring))
}

fn check(course: &Course, example: &str) -> String {
    let name = example.rsplit('/').next().unwrap();
    hand_in(course, &format!("examples/class/{example}"), name);
    String::from_utf8(course.mazegrade(&["check", name]).output().unwrap().stdout).unwrap()
}

#[test]
fn a_wrong_turn_is_drawn_without_a_diff() {
    insta::assert_snapshot!(check(&rings(), "dfs/wrong-neighbor-order.c"));
}

#[test]
fn other_wording_is_one_failure_shown_without_a_picture() {
    insta::assert_snapshot!(check(&rings(), "dfs/other-wording.py"));
}

#[test]
fn a_crash_says_what_its_mazes_share() {
    let mazes: Vec<String> =
        (0..16).map(|nth| room(5 + nth % 4, 4 + nth / 4, (nth % 5 == 0).then_some(2))).collect();
    insta::assert_snapshot!(check(&course_of("bfs", "", &mazes), "bfs/crash-on-no-path.c"));
}

#[test]
fn colour_adds_nothing_that_the_plain_text_lacks() {
    let course = rings();
    let plain = check(&course, "dfs/wrong-neighbor-order.c");
    let output =
        course.mazegrade(&["check", "wrong-neighbor-order.c"]).env("CLICOLOR_FORCE", "1").output().unwrap();
    let coloured = String::from_utf8(output.stdout).unwrap();
    assert_ne!(coloured, plain);
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
}
