//! Rules and the memory check through the real command.

use predicates::str::contains;
use serde_json::json;

use crate::common::{Course, finding_kinds, verdicts};

/// Echoes its line, after `statement`, which is on line 7.
fn echo(statement: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nchar *block;\nint main(void) {{\nchar line[9];\n\
         fgets(line, 9, stdin);\n{statement}\nfputs(line, stdout);\n}}\n"
    )
}

#[test]
fn a_broken_rule_costs_once_and_a_look_alike_nothing() {
    let course =
        Course::echo("[assignments.echo.rules]\nforbidden = { names = ['malloc', 'free'], points = 0.5 }");
    course.write("broken/echo.c", echo("free(malloc(1)); free(malloc(2));"));
    course.write("fine/echo.c", echo("int free = 0; /* malloc(1) */"));
    let broken = course.check(&["broken"]);
    assert_eq!(broken["deductions"], json!([{"reason": "forbidden", "points": 0.5}]));
    assert_eq!(broken["score"], 1.5);
    assert_eq!(course.check(&["fine"])["score"], 2.0);
}

#[test]
fn an_overflow_and_a_leak_are_found_although_the_answers_are_right() {
    let course = Course::echo("[assignments.echo.memory-check]\nleak-points = 0.5");
    let faults = "for (int i = 0; i < 9; i++) block = malloc(4); if (*line == 't') block[4] = 1;";
    course.write("work/echo.c", echo(faults));
    let graded = course.check(&["work"]);
    assert_eq!(verdicts(&graded), ["pass", "pass"]);
    assert_eq!(finding_kinds(&graded), ["memory-error", "leak"]);
    assert_eq!(graded["findings"][0]["location"], json!({"file": "echo.c", "line": 7}));
    assert_eq!(graded["score"], 1.5);
}

#[test]
fn a_crash_on_a_hidden_case_is_explained_to_staff_alone_at_no_cost() {
    let graded = |hidden: bool| {
        let course = Course::echo(&format!(
            "memory-check = {{ cases = ['a'], error-points = 1 }}\ngroups = {{ a = {{ points = 1 }}, b = {{ points = 1, hidden = {hidden} }} }}"
        ));
        course.write("class/one/echo.c", echo("if (*line == 't') *block = 1;"));
        course.mazegrade(&["grade"]).assert().success();
        course.results("echo")["submissions"][0].clone()
    };
    for (hidden, score) in [(false, 0.0), (true, 1.0)] {
        let graded = graded(hidden);
        let finding = &graded["findings"][0];
        let message = finding["message"].as_str().unwrap();
        assert!(message.contains("uses a null pointer as if it pointed at something. Seen on b/2."));
        assert_eq!(finding["staff_only"] == true, hidden);
        assert_eq!(graded["score"], score);
    }
}

#[test]
fn the_memory_check_refuses_a_hidden_case() {
    let course = Course::echo(
        "memory-check = { cases = ['b/2'] }\ngroups = { a = { points = 1 }, b = { points = 1, hidden = true } }",
    );
    course.write("class/one/echo.c", echo(""));
    course.mazegrade(&["grade"]).assert().code(2).stderr(contains("not a visible case"));
}
