use predicates::prelude::*;
use predicates::str::contains;

use crate::common::Course;

fn refuses(course: &Course, expected: &[&str]) {
    course.script("class/right", "cat");
    let mut assertion = course.mazegrade(&["grade"]).assert().code(2).stdout("");
    for part in expected {
        assertion = assertion.stderr(contains(*part));
    }
    assert!(!course.path("results/echo/results.json").exists());
}

#[test]
fn a_mistake_points_at_its_line_and_suggests_the_fix() {
    for (line, fix) in [
        ("time_limit = \"1s\"", "did you mean `time-limit`?"),
        ("Time-Limit = \"1s\"", "did you mean `time-limit`?"),
        ("time-limit = 1", "time-limit = \"1s\""),
        ("time-limit = 1s", "time-limit = \"1s\""),
        ("time-limit = \"0s\"", "no program could pass"),
        ("memory-limit = \"256\"", "like \"256MiB\""),
        ("sources = \"maze.cpp\"", "sources = [\"maze.cpp\"]"),
        ("accept = [\"pyton\"]", "did you mean `python`?"),
        ("groups.a.requires = [\"b\"]", "groups.a.requires = \"b\""),
        ("guess = True", "guess = true"),
        ("wrong-format-credit = 50", "such as 0.5 for half"),
        ("wrong-format-credit = \"0.5\"", "leave out the quotes"),
        ("wrong-format-credit = 0,5", "wrong-format-credit = 0.5"),
        ("args = [“{input}”]", "curly quotes"),
        ("guess =\u{a0}true", "no-break space"),
        ("```toml", "it is Markdown"),
        ("args = [\"{inptu}\"]", "did you mean {input}?"),
        ("checker = \"check.py\"", "does not use this setting"),
        ("compare.ignore-case = true", "judge = \"tokens\""),
        ("provided = [\"case\"]", "did you mean cases?"),
        ("reference-outputs = \"C:\\Users\\course\"", "write paths with /"),
    ] {
        refuses(&Course::echo(line), &["grade.toml:5:", fix]);
    }
}

#[test]
fn groups_must_fit_the_folders_and_each_other() {
    for (groups, problem) in [
        ("groups.a.points = 1", "cases/b/2.in belongs to no group"),
        ("groups.a.points = 1\ngroups.B.points = 1", "did you mean `b` here?"),
        ("groups.a.points = 1\ngroups.b.points = 1\ngroups.c.points = 1", "this group has no cases"),
        ("groups.a = { points = 1, requires = \"z\" }", "there is no group `z`"),
        (
            "groups.a = { points = 1, requires = \"b\" }\ngroups.b = { points = 1, requires = \"a\" }",
            "requiring itself",
        ),
        (
            "groups.a = { points = 1, requires = \"b\" }\ngroups.b = { points = 1, hidden = true }",
            "`b` is hidden",
        ),
        ("groups.a = { points = -1 }", "not a number of points"),
        ("groups.a = { hidden = true }", "add a line `points = ...`"),
    ] {
        refuses(&Course::echo(groups), &["grade.toml:", problem]);
    }
}

#[test]
fn a_case_that_cannot_be_trusted_stops_the_run() {
    let maze = || {
        Course::with("[assignments.echo]\njudge = \"maze-bfs\"\ncases = \"cases\"\nsubmissions = \"class\"")
    };
    refuses(maze().write("cases/bad.in", "2 2\nS.\n?F\n"), &["cases/bad.in", "line 3"]);
    refuses(
        maze().case("stale", "1 3\nS.F\n", "1 3\nS.F\n"),
        &["rejects the reference output cases/stale.out"],
    );
    refuses(Course::echo("").write("cases/a/new.in", "x"), &["cases/a/new.in has no reference output"]);
    refuses(Course::echo("").write("cases/a/1.ans", "other"), &["for the same case but differ"]);
}

#[test]
fn files_saved_by_windows_editors_give_the_same_grade() {
    let course = Course::echo("");
    let utf16 = |text: &str| -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    course.write("grade.toml", utf16(&course.read("grade.toml").replace('\n', "\r\n")));
    course.write("cases/a/1.in", "\u{feff}one\r\n").write("cases/b/2.in", utf16("two\r\n"));
    course
        .write("cases/b/3.IN", "x\n")
        .write("cases/b/3.Ans", "\u{feff}x\r\n")
        .write("cases/b/._3.in", "litter");
    course.script("strict", "read word; [ ${#word} -le 3 ] && echo $word");
    assert_eq!(course.check(&["strict"])["score"], 3.0);
}

#[test]
fn the_nearest_course_above_is_used_and_never_a_submissions_own() {
    let course = Course::echo("");
    course.script("class/cheat/solver", "echo mine").write("class/cheat/grade.toml", "not even TOML");
    let mut from_below = course.mazegrade(&["check", "../../class/cheat"]);
    from_below.current_dir(course.path("cases/a")).assert().code(1).stdout(contains("0 / 2"));
    Course::empty().mazegrade(&["check"]).assert().code(2).stderr(contains("no grade.toml"));
}

#[test]
fn a_path_needs_an_assignment_when_there_are_several() {
    let course = Course::echo("[assignments.other]\njudge = \"tokens\"\ncases = \"cases\"");
    course.script("class/right", "cat");
    course.mazegrade(&["grade", "class"]).assert().code(2).stderr(contains("echo and other"));
    course
        .mazegrade(&["grade", "class", "-a", "othre"])
        .assert()
        .code(2)
        .stderr(contains("did you mean `other`"));
    course.mazegrade(&["grade"]).assert().success().stdout(contains("echo:").and(contains("other:").not()));
}
