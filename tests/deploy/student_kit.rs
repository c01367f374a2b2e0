use predicates::str::contains;
use serde_json::{Value, json};

use crate::common::{Course, shipped, verdicts};
use crate::{names, tree};

/// Exports a kit into a folder far from the course.
fn kit_of(course: &Course, args: &[&str]) -> Course {
    let kit = Course::empty();
    course.mazegrade(&["export", "student-kit"]).arg(kit.path("")).args(args).assert().success();
    kit
}

fn outcome(submission: &Value) -> Value {
    json!([submission["status"], submission["score"], submission["groups"], verdicts(submission)])
}

#[test]
fn a_kit_holds_no_hidden_case_seed_or_class_data() {
    let course = Course::with(
        r#"# A SECRET comment.
        [assignments.bfs]
        judge = "maze-bfs"  # Another SECRET.
        cases = "SECRET/cases"
        reference-outputs = "SECRET/outputs"
        submissions = "SECRET/class"
        provided = ["given"]
        adjustments = "SECRET/adjustments.toml"
        repairs = "SECRET/repairs"
        samples = "SECRET/samples"
        late = { due = "2031-03-05T23:59:00Z", time-zone = "UTC", penalty = 5 }
        [assignments.bfs.groups.open]
        points = 30
        generate = [{ shape = "open", size = [5, 6], seed = 987001 }]
        [assignments.bfs.groups.closed]
        points = 70
        hidden = true
        requires = "open"
        time-limit = "987002ms"
        generate = [{ shape = "spiral", size = [5, 6], seed = 987003 }]
        [assignments.SECRET-exam]
        judge = "lines"
        cases = "SECRET/exam"
        "#,
    );
    course.write("SECRET/cases/open/one.in", "1 3\nS.F\n").write("SECRET/outputs/open/one.out", "1 3\nS*F\n");
    course.write("SECRET/cases/closed/SECRET.in", "1 9\nS.......F\n");
    course.write("SECRET/outputs/closed/SECRET.out", "1 9\nS*******F\n");
    for stray in ["cases/open/notes.txt", "outputs/open/retired.out", "class/one.py", "exam/1.in"] {
        course.write(&format!("SECRET/{stray}"), "SECRET");
    }
    course.write("given/maze_io.h", "void read_maze();\n").write("given/.notes", "SECRET");

    let files = tree(&kit_of(&course, &["-a", "bfs"]).path(""));
    assert_eq!(
        names(&files),
        [
            "HOW-TO-CHECK.md",
            "cases/open/one.in",
            "grade.toml",
            "provided/maze_io.h",
            "reference-outputs/open/one.out"
        ]
    );
    for (name, text) in &files {
        for secret in ["SECRET", "98700", "2031", "seed", "spiral", "S......."] {
            assert!(!text.contains(secret), "{name} holds {secret}:\n{text}");
        }
    }
    assert!(files["HOW-TO-CHECK.md"].contains("worth 70 more"));
}

#[test]
fn a_kit_of_the_shipped_course_gives_the_instructors_verdicts() {
    let course = Course::empty();
    let config = shipped("grade.toml");
    let choice = ["-c", config.to_str().unwrap(), "-a", "bfs"];
    let kit = kit_of(&course, &choice);
    let solver = shipped("examples/class/bfs/row-wrap.c");
    kit.write("row-wrap.c", std::fs::read(&solver).unwrap());

    let at_home = kit.check(&[]);
    assert!(verdicts(&at_home).contains(&"pass") && verdicts(&at_home).contains(&"wrong-answer"));
    let in_class = course.check(&[&choice[..], &[solver.to_str().unwrap()]].concat());
    assert_eq!(outcome(&at_home), outcome(&in_class));
    kit.mazegrade(&["check"]).assert().code(1).stdout(contains("20 ")).stdout(contains("hidden"));
}

#[test]
fn work_may_lie_beside_the_settings_or_in_a_folder_of_its_own() {
    // The command names a file, so it only works if the student's folder is taken for the submission.
    let course = Course::echo("run = \"python3 main.py\"\n");
    for place in ["main.py", "my work/main.py"] {
        let kit = kit_of(&course, &[]);
        kit.write(place, "print('one')\n");
        assert_eq!(verdicts(&kit.check(&[])), ["pass", "wrong-answer"], "{place}");
        let mut from_inside = kit.mazegrade(&["check", "--case", "a/1"]);
        from_inside.current_dir(kit.path(place).parent().unwrap()).assert().success();
    }
}

#[test]
fn files_outside_the_course_and_answers_beside_inputs_are_packed() {
    let course = Course::with(
        r#"[assignments.twice]
        judge = "kattis"
        cases = "../data"
        checker = "../staff/check.c"
        provided = ["../staff/twice.h"]
        driver = "../staff/driver.c"
        sources = ["twice.c"]
        "#,
    );
    course.write("../data/small.in", "2\n").write("../data/small.ans", "4\n");
    course.write("../data/deep/er/large.in", "30\n").write("../data/deep/er/large.ans", "60\n");
    course.write("../staff/twice.h", "int twice(int);\n").write("../staff/solution.h", "// The solution.\n");
    course.write("../staff/codes.h", "enum { YES = 42, NO = 43 };\n");
    course.write(
        "../staff/check.c",
        r#"#include <stdio.h>
        #include "codes.h"
        int main(int count, char **args) {
            int got, wanted;
            fscanf(fopen(args[2], "r"), "%d", &wanted);
            return scanf("%d", &got) == 1 && got == wanted ? YES : NO;
        }"#,
    );
    course.write(
        "../staff/driver.c",
        r#"#include <stdio.h>
        #include "twice.h"
        int main(void) { int n; scanf("%d", &n); printf("%d\n", twice(n)); }"#,
    );

    let kit = kit_of(&course, &[]);
    let files = tree(&kit.path(""));
    let code: Vec<_> = names(&files).into_iter().filter(|name| name.ends_with(['c', 'h'])).collect();
    assert_eq!(code, ["checker/check.c", "checker/codes.h", "driver/driver.c", "provided/twice.h"]);
    drop(course);
    kit.write("twice.c", "#include \"twice.h\"\nint twice(int n) { return n * n; }\n");
    assert_eq!(verdicts(&kit.check(&[])), ["pass", "wrong-answer"]);
}

#[test]
fn nothing_is_overwritten() {
    let course = Course::echo("");
    course.write("kit/grade.toml", "mine");
    for taken in ["kit", "kit/grade.toml", "."] {
        course
            .mazegrade(&["export", "student-kit", taken])
            .assert()
            .code(2)
            .stderr(contains("already exists"));
    }
    assert_eq!(names(&tree(&course.path("kit"))), ["grade.toml"]);
    assert_eq!(course.read("kit/grade.toml"), "mine");
}

#[test]
fn a_kit_cannot_go_among_the_cases() {
    let course = Course::echo("");
    course.mazegrade(&["export", "student-kit", "cases/a/kit"]).assert().code(2).stderr(contains("`cases`"));
    assert!(!course.path("cases/a/kit").exists());
}

#[test]
fn a_provided_folder_that_holds_the_cases_is_refused() {
    let course = Course::echo("provided = [\".\"]\n");
    course
        .mazegrade(&["export", "student-kit", "../kit"])
        .assert()
        .code(2)
        .stderr(contains("students would get"));
    assert!(!course.path("../kit").exists());
}
