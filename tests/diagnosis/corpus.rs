//! The programs in `tests/programs`, which were written apart from the catalogue. Each is named
//! `FAULT--variant`.

use serde_json::Value;

use crate::common::shipped;
use crate::courses::{cells, course_of, diagnoses, shipped_mazes};

/// Half of the small cases, which halves the time and leaves less evidence than a student has.
fn graded(assignment: &str, more: &str) -> Vec<Value> {
    let mazes: Vec<Vec<u8>> = shipped_mazes(assignment).into_iter().step_by(2).collect();
    let course = course_of(assignment, more, &mazes);
    course.mazegrade(&["grade"]).arg(shipped(&format!("tests/programs/{assignment}"))).assert().success();
    course.results(assignment)["submissions"].as_array().unwrap().clone()
}

/// What is true of each program whose bug is not in the catalogue.
fn true_pattern(id: &str) -> &'static str {
    match id.trim_start_matches("other--") {
        "crash-on-no-path" | "hang-on-no-path" => "fails-on-no-path",
        "crash-without-endpoint" => "fails-on-missing-end",
        "large-mazes" => "fails-on-large",
        "negative-coordinates" => "fails-on-negative",
        "non-square" => "fails-on-non-square",
        "single-row" => "fails-on-single-row",
        "start-is-end" => "fails-on-start-is-end",
        _ => panic!("say what is true of {id}"),
    }
}

#[test]
fn nearly_every_faulty_program_gets_its_fault_named_and_none_gets_a_wrong_lead() {
    let (mut faulty, mut missed, mut unshrunk) = (0, Vec::new(), Vec::new());
    for submission in [graded("dfs", ""), graded("bfs", "time-limit = \"300ms\"")].concat() {
        let (id, named) = (submission["id"].as_str().unwrap(), diagnoses(&submission));
        let example = submission["counterexample"]["input"].as_str();
        match id.split_once("--").unwrap().0 {
            "correct" => assert_eq!((named, example), (vec![], None), "{id}"),
            "other" => assert!(named.iter().all(|kind| *kind == true_pattern(id)), "{id}: {named:?}"),
            fault => {
                assert!(named.iter().all(|kind| *kind == fault), "{id}: {named:?}");
                unshrunk
                    .extend(example.is_none_or(|input| cells(input.as_bytes()) > 12).then(|| id.to_owned()));
                faulty += 1;
                missed.extend(named.is_empty().then(|| id.to_owned()));
            }
        }
    }
    assert!(faulty >= 40 && missed.len() * 100 <= faulty * 5, "missed {missed:?} of {faulty}");
    assert!(unshrunk.len() * 100 <= faulty * 10, "no tiny maze for {unshrunk:?}");
}
