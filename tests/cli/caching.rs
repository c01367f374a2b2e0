use predicates::str::contains;

use crate::common::{Course, submission};

fn graded_class(more: &str) -> Course {
    let course = Course::echo(more);
    course.script("class/right", "cat").script("class/half", "echo one");
    does(&course, &[], "Built 2 programs, made 4 runs and reused 0");
    course
}

fn does(course: &Course, args: &[&str], work: &str) {
    course.mazegrade(&["grade"]).args(args).assert().success().stderr(contains(work));
}

fn add_setting(course: &Course, line: &str) {
    course.write("grade.toml", format!("{}\n{line}", course.read("grade.toml")));
}

#[test]
fn nothing_is_redone_when_nothing_or_only_points_changed() {
    let course = graded_class("");
    let first = course.read("results/echo/results.json");
    does(&course, &[], "Built 0 programs, made 0 runs and reused 4");
    assert_eq!(course.read("results/echo/results.json"), first);

    add_setting(&course, "groups.a.points = 7\ngroups.b = { points = 3, hidden = true }");
    does(&course, &[], "Built 0 programs, made 0 runs and reused 4");
    assert_eq!(submission(&course.results("echo"), "half")["score"], 7.0);
}

#[test]
fn only_the_changed_submission_or_case_is_run_again() {
    let course = graded_class("");
    does(course.script("class/half", "echo two"), &[], "Built 1 program, made 2 runs and reused 2");
    does(course.write("cases/a/1.in", "one \n"), &[], "made 2 runs and reused 2");
    does(course.write("cases/a/1.out", "two\n"), &[], "made 2 runs and reused 2");
    assert_eq!(submission(&course.results("echo"), "half")["score"], 2.0);
}

#[test]
fn every_setting_that_can_change_a_verdict_is_a_miss() {
    let course = graded_class("");
    for line in [
        "args = [\"extra\"]",
        "time-limit = \"3s\"",
        "memory-limit = \"200MiB\"",
        "output-limit = \"1MiB\"",
        "disk-limit = \"2MiB\"",
        "stack-limit = \"4MiB\"",
        "process-limit = 9",
        "thread-limit = 9",
        "time-allowance.executable = 2",
        "compare.exact = true",
    ] {
        add_setting(&course, line);
        does(&course, &[], "made 4 runs and reused 0");
    }
    course.write(
        "grade.toml",
        course.read("grade.toml").replace("lines", "tokens").replace("compare.exact = true", ""),
    );
    does(&course, &[], "made 4 runs and reused 0");
}

#[test]
#[cfg(target_os = "linux")]
fn runs_without_the_sandbox_are_kept_apart() {
    does(&graded_class(""), &["--no-sandbox"], "made 4 runs and reused 0");
}

#[test]
fn no_cache_neither_reads_nor_writes() {
    let course = graded_class("");
    does(&course, &["--no-cache"], "made 4 runs and reused 0");
    std::fs::remove_dir_all(course.cache()).unwrap();
    does(&course, &["--no-cache"], "made 4 runs and reused 0");
    assert!(!course.cache().exists());
}

#[test]
fn a_damaged_cache_is_only_a_miss() {
    let course = graded_class("");
    let first = course.read("results/echo/results.json");
    for entry in course.cache().join("mazegrade").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let mut bytes = std::fs::read(&path).unwrap();
        bytes[0] ^= 1;
        std::fs::write(path, bytes).unwrap();
    }
    does(&course, &[], "made 4 runs and reused 0");
    assert_eq!(course.read("results/echo/results.json"), first);
}

#[test]
fn a_run_ended_by_the_wall_clock_is_never_cached() {
    let course = Course::echo("time-limit = \"100ms\"");
    course.script("class/dozes", "read word; [ $word = one ] && exec sleep 60; echo $word");
    does(&course, &[], "made 2 runs and reused 0");
    does(&course, &[], "made 1 run and reused 1");
}

#[test]
fn an_interrupted_run_resumes_where_it_stopped() {
    let course = Course::echo("time-limit = \"30s\"");
    // The larger submission goes first.
    course
        .script("class/finished", &format!("cat; echo more # {}", "padding ".repeat(20)))
        .script("class/stuck", "sleep 50");
    let mut command = course.process(crate::common::MAZEGRADE);
    let mut run = command.args(["grade", "-j1"]).stdout(std::process::Stdio::null()).spawn().unwrap();
    let is_saved = || {
        let entries = course.cache().join("mazegrade").read_dir().into_iter().flatten().flatten();
        let mut contents = entries
            .filter(|entry| entry.file_name().len() == 64)
            .flat_map(|entry| std::fs::read(entry.path()));
        contents.any(|bytes| String::from_utf8_lossy(&bytes).contains("is one too many"))
    };
    while !is_saved() && run.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    run.kill().unwrap();
    run.wait().unwrap();
    assert!(!course.path("results/echo/results.json").exists());
    does(course.script("class/stuck", "cat"), &[], "Built 1 program, made 2 runs and reused 2");
}
