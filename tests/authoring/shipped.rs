//! What the repository ships is what the commands make.

use crate::common::{Course, shipped};
use crate::support::*;

fn run_on_shipped(words: &str) -> String {
    Course::empty().run(&format!("{words} --config {}", quoted("grade.toml")), 0)
}

#[test]
fn the_generated_cases_are_reproducible() {
    let printed = run_on_shipped("cases generate --check");
    assert_says(&printed, &["dfs: 33 generated cases up to date", "bfs: 37 generated cases up to date"]);
}

#[test]
fn the_reference_outputs_of_the_mazes_are_the_solvers() {
    let printed = run_on_shipped("cases bless --check");
    assert_says(&printed, &["dfs: 85 reference outputs up to date", "bfs: 88 reference outputs up to date"]);
}

#[test]
fn the_reference_outputs_of_the_milestones_are_the_correct_examples() {
    let course = Course::empty();
    for milestone in ["dfs-location", "dfs-maze", "dfs-stack", "bfs-functions"] {
        let program = quoted(&format!("examples/class/{}/correct-course-layout", &milestone[..3]));
        let words =
            format!("cases bless --check -a {milestone} --program {program} -c {}", quoted("grade.toml"));
        assert_says(&course.run(&words, 0), &["reference outputs up to date"]);
    }
}

#[test]
fn every_suite_passes_its_audit() {
    let printed = run_on_shipped("cases audit");
    assert_eq!(printed.matches(": no problems").count(), 6, "{printed}");
    assert_eq!(printed.matches("visible cases catch").count(), 2, "{printed}");
}

#[test]
fn the_published_schema_is_the_current_one() {
    let published = std::fs::read_to_string(shipped("docs/grade.schema.json")).unwrap();
    assert!(
        published.replace("\r\n", "\n") == Course::empty().run("schema", 0),
        "run `cargo run -- schema > docs/grade.schema.json`"
    );
}
