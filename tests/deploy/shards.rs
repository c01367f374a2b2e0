use std::path::Path;

use assert_cmd::assert::Assert;
use predicates::str::contains;
use serde_json::Value;

use crate::common::{Course, MAZEGRADE, shipped};
use crate::tree;

fn class() -> Course {
    let course = Course::echo("");
    for (number, body) in ["cat", "echo one", "exit 1"].into_iter().cycle().take(9).enumerate() {
        course.script(&format!("class/student-{number}"), body);
    }
    course.write("class/no-code/essay.txt", "No code.");
    course
}

/// Without the cache, as on a node of its own.
fn grade_shard(course: &Course, index: u32, count: u32) {
    let (shard, folder) = (format!("{index}/{count}"), format!("shards/{index}"));
    course.mazegrade(&["grade", "--no-cache", "--shard", &shard, "--results", &folder]).assert().success();
}

fn merge(course: &Course, indexes: impl IntoIterator<Item = u32>) -> Assert {
    let folders = indexes.into_iter().map(|index| format!("shards/{index}"));
    course.mazegrade(&["merge"]).args(folders).assert()
}

fn ids(course: &Course, index: u32) -> Vec<String> {
    let results: Value =
        serde_json::from_str(&course.read(&format!("shards/{index}/echo/results.json"))).unwrap();
    results["submissions"].as_array().unwrap().iter().map(|one| one["id"].as_str().unwrap().into()).collect()
}

fn assert_same_as_a_single_run(course: &Course) {
    course.mazegrade(&["grade", "--results", "single"]).assert().success();
    let single = tree(&course.path("single"));
    assert!(single.contains_key("echo/report.html") && single.contains_key("echo/feedback/student-8.html"));
    assert!(tree(&course.path("results")) == single, "the merged reports differ from a single run's");
}

#[test]
fn merged_shards_give_the_very_same_files_as_a_single_run() {
    let course = class();
    (1..=3).for_each(|index| grade_shard(&course, index, 3));
    merge(&course, [3, 1, 2]).success();
    assert_same_as_a_single_run(&course);
}

#[test]
fn shards_with_nobody_in_them_merge_too() {
    let course = Course::echo("");
    course.script("class/student-8", "cat");
    (1..=3).for_each(|index| grade_shard(&course, index, 3));
    merge(&course, 1..=3).success();
    assert_same_as_a_single_run(&course);
}

#[test]
fn nobody_changes_shard_when_a_classmate_is_added() {
    let course = class();
    let split = || {
        [1, 2].map(|index| {
            grade_shard(&course, index, 2);
            Vec::from_iter(ids(&course, index).into_iter().filter(|id| id != "a-newcomer"))
        })
    };
    let before = split();
    assert!(before.iter().all(|shard| !shard.is_empty()) && before.concat().len() == 10);
    course.script("class/a-newcomer", "cat");
    assert_eq!(split(), before);
}

#[test]
fn a_missing_or_repeated_shard_is_refused() {
    let course = class();
    [1, 3].into_iter().for_each(|index| grade_shard(&course, index, 3));
    merge(&course, 1..=3).code(2).stderr(contains("missing 1 shard: 2/3"));
    merge(&course, [1, 1, 3]).code(2).stderr(contains("both hold shard 1/3"));
    assert!(!course.path("results").exists());
}

#[test]
fn shards_that_were_graded_differently_are_refused() {
    let settings = class().read("grade.toml") + "time-limit = \"3s\"\n";
    let changes = [
        ("grade.toml", &*settings, 2, "different configurations"),
        ("cases/a/1.out", "other\n", 2, "different configurations"),
        ("class/newcomer/essay.txt", "Late.", 2, "different submissions"),
        ("unrelated.txt", "", 3, "different numbers of shards"),
    ];
    for (path, contents, count, complaint) in changes {
        let course = class();
        grade_shard(&course, 1, 2);
        course.write(path, contents);
        grade_shard(&course, 2, count);
        merge(&course, 1..=2).code(2).stderr(contains(complaint));
        assert!(!course.path("results").exists());
    }
}

#[test]
fn the_job_array_script_leaves_no_old_shard_when_a_task_fails() {
    let course = class();
    let search = format!("{}:/usr/bin:/bin", Path::new(MAZEGRADE).parent().unwrap().display());
    let task = |index: u32, args: &[&str]| {
        let mut task = assert_cmd::Command::from_std(course.process("bash"));
        task.arg(shipped("docs/slurm/grade.sbatch")).arg("shards").args(args);
        task.env("PATH", &search).env("SLURM_ARRAY_TASK_ID", index.to_string()).assert()
    };
    for index in 1..=8 {
        task(index, &[]).success();
    }
    task(3, &["no-such-download.zip"]).failure();
    merge(&course, 1..=8).code(2).stderr(contains("missing 1 shard: 3/8"));
    task(3, &[]).success();
    merge(&course, 1..=8).success();
    assert_same_as_a_single_run(&course);
}
