//! `init`.

use crate::common::{Course, finding_kinds, shipped, submission};
use crate::support::*;

#[test]
fn every_maze_template_passes_its_audit_with_a_new_seed() {
    for template in ["dfs", "bfs", "bfs-stdin"] {
        let course = from_template(template);
        course.run("cases generate --check", 0);
        course.run("cases bless --check", 0);
        course.run("cases generate --seed 31415", 0);
        course.run("cases audit", 0);
        let settings = course.read("grade.toml");
        assert!(!settings.contains("docs/") && !settings.contains("examples/"), "{settings}");
    }
}

#[test]
fn a_maze_class_is_graded_three_commands_from_an_empty_folder() {
    let course = from_template("bfs");
    course.run("cases generate --seed 27182", 0);
    for file in [
        "correct-course-layout/maze.cpp",
        "correct-course-layout/maze_io.cpp",
        "correct-course-layout/maze_io.h",
        "uses-std-queue.cpp",
        "correct-c.c",
    ] {
        let source = std::fs::read(shipped(&format!("examples/class/bfs/{file}"))).unwrap();
        course.write(&format!("submissions/{file}"), source);
    }
    std::fs::copy(env!("CARGO_BIN_EXE_maze-bfs"), course.path("submissions/sample-solver")).unwrap();
    course.run("grade", 0);

    let results = course.results("bfs");
    assert_eq!(submission(&results, "correct-course-layout")["score"], 100.0);
    assert_eq!(submission(&results, "sample-solver")["score"], 0.0);
    let one_file = submission(&results, "uses-std-queue");
    assert_eq!((&one_file["raw_score"], &one_file["score"]), (&100.0.into(), &85.0.into()));
    assert!(finding_kinds(one_file).contains(&"missing-file"));
}

#[test]
fn the_dfs_template_brings_its_headers() {
    let solver = shipped("examples/class/dfs/correct-course-layout");
    let checked = from_template("dfs").check(&[solver.to_str().unwrap(), "--case", "basics/sample"]);
    assert_eq!(checked["cases"][0]["verdict"], "pass");
}

#[test]
fn the_stdin_variant_answers_in_its_own_words() {
    let course = from_template("bfs-stdin");
    assert_eq!(course.read("reference-outputs/bfs/no-path/missing-start.out"), "Invalid maze.\n");
    assert_eq!(course.read("reference-outputs/bfs/no-path/wall-between.out"), "No path could be found!\n");
}

#[test]
fn the_generic_template_passes_its_audit_and_takes_any_right_answer() {
    let course = from_template("generic");
    assert_says(&course.run("cases audit", 0), &["5 of 5 end as their folders say"]);
    course.run("cases bless --check --program samples/accepted/remembers-positions.py", 0);
    course.run("cases bless --check --program samples/accepted/sorts-first.py", 1);
    course.run("grade samples/accepted", 0);
    assert_eq!(submission(&course.results("pairs"), "sorts-first")["score"], 100.0);
}

#[test]
fn one_name_in_the_way_stops_everything() {
    let course = Course::empty();
    course.write("samples/mine.py", "precious");
    let before = course.files();
    assert_says(&course.run("init generic", 2), &["already has samples"]);
    assert_says(&course.run("init generic samples/mine.py", 2), &["is a file"]);
    assert_eq!(course.files(), before);
}

#[test]
fn other_files_may_share_the_folder() {
    let course = Course::empty();
    course.write("my course/submissions/one.py", "kept");
    assert_says(&course.run("init generic 'my course'", 0), &["cd 'my course'", "mazegrade grade"]);
    assert_eq!(course.read("my course/submissions/one.py"), "kept");
}
