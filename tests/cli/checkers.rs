//! The assignment is to print any proper divisor of the input.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::json;

use crate::common::{Course, submission, verdicts};

const KATTIS: &str = r#"
import sys
number = int(open(sys.argv[1]).read())
assert open(sys.argv[2]).read() == "2\n" and sys.argv[3].endswith("/") and sys.argv[4:] == ["strict"]
divisor = int(input())
if 1 < divisor < number and number % divisor == 0:
    sys.exit(42)
open(sys.argv[3] + "teammessage.txt", "w").write(f"{divisor} does not divide it")
open(sys.argv[3] + "judgemessage.txt", "w").write("for staff eyes")
sys.exit(43)
"#;

const TESTLIB: &str = r#"
#include "verdict.h"
int main(int, char **argv) {
    int number, divisor;
    fscanf(fopen(argv[1], "r"), "%d", &number);
    if (fscanf(fopen(argv[2], "r"), "%d", &divisor) != 1) return quit(2, "wrong output format int expected");
    return number % divisor ? quit(1, "wrong answer not a divisor") : quit(0, "ok");
}
"#;

fn divisors(judge: &str, checker: &str, more: &str) -> Course {
    let course = Course::with(&format!(
        "[assignments.divisor]\njudge = \"{judge}\"\nchecker = \"{checker}\"\ncases = \"cases\"\nsubmissions = \"class\"\n{more}"
    ));
    course.write("cases/a/twelve.in", "12\n").write("cases/a/twelve.ans", "2\n");
    course.script("class/other-answer", "echo 3").script("class/wrong", "echo 5");
    course
}

#[test]
fn a_kattis_validator_accepts_any_right_answer_and_keeps_its_staff_note() {
    let course = divisors("kattis", "validate.py", "checker-args = [\"strict\"]");
    course.write("validate.py", KATTIS).mazegrade(&["grade"]).assert().success();
    let results = course.results("divisor");
    assert_eq!(verdicts(submission(&results, "other-answer")), ["pass"]);
    assert_eq!(submission(&results, "wrong")["cases"][0]["reason"], "5 does not divide it");
    assert!(course.read("results/divisor/report.html").contains("for staff eyes"));
    assert!(!course.read("results/divisor/feedback/wrong.html").contains("for staff eyes"));

    course
        .write("validate.py", "raise SystemExit(42)")
        .mazegrade(&["grade"])
        .assert()
        .stdout(contains("0 → 1"));
}

#[test]
fn a_testlib_checker_builds_with_the_header_beside_it_and_silence_earns_nothing() {
    let course = divisors("testlib", "tools/check.cpp", "");
    let header =
        "#include <cstdio>\nint quit(int code, const char *why) { fputs(why, stderr); return code; }\n";
    course.write("tools/check.cpp", TESTLIB).write("tools/verdict.h", header).script("class/silent", "true");
    course.mazegrade(&["grade"]).assert().success();
    let results = course.results("divisor");
    let scores = ["other-answer", "wrong", "silent"].map(|id| submission(&results, id)["score"].clone());
    assert_eq!(scores, [json!(1.0), json!(0.0), json!(0.0)]);
    assert_eq!(submission(&results, "wrong")["cases"][0]["reason"], "not a divisor");
}

#[test]
fn a_checker_that_fails_withholds_only_that_grade() {
    for (judge, failure, reason) in [
        ("kattis", "kill -SEGV $$", "the checker crashed"),
        ("kattis", "while :; do :; done", "checker-time-limit"),
        ("kattis", "exit 0", "not 42 or 43"),
        ("kattis", "echo 0.5 > $3/score_multiplier.txt", "partial score"),
        ("testlib", "exit 3", "status 3"),
        ("testlib", "echo 'partially correct (0)' >&2; exit 0", "partial score"),
    ] {
        let course = divisors(judge, "checker", "checker-time-limit = \"200ms\"");
        let (output, accept) = if judge == "kattis" { ("", 42) } else { ("$2", 0) };
        course.script("checker", &format!("if grep -q 5 {output}; then {failure}; fi; exit {accept}"));
        course.mazegrade(&["grade"]).assert().code(3).stdout(contains(reason));
        let results = course.results("divisor");
        assert_eq!(submission(&results, "wrong")["score"], json!(null));
        assert_eq!(submission(&results, "other-answer")["score"], 1.0);
    }
}

#[test]
fn an_exception_in_a_checker_is_no_wrong_answer_and_gives_away_no_hidden_case() {
    let course = divisors("testlib", "check.py", "groups.a = { points = 1, hidden = true }");
    course.write("check.py", "raise ValueError('the answer is 2')");
    course
        .mazegrade(&["grade"])
        .assert()
        .code(3)
        .stdout(contains("a/twelve").and(contains("the answer is 2")));
    let page = course.read("results/divisor/feedback/wrong.html");
    assert!(!page.contains("twelve") && !page.contains("the answer is 2"));
}

#[test]
fn a_checker_that_rejects_the_reference_or_does_not_build_stops_the_run() {
    let course = divisors("kattis", "check.py", "");
    course
        .write("check.py", "raise SystemExit(43)")
        .mazegrade(&["grade"])
        .assert()
        .code(2)
        .stderr(contains("rejects the reference"));
    course
        .write("check.py", "def (")
        .mazegrade(&["grade"])
        .assert()
        .code(2)
        .stderr(contains("the checker does not build"));
}
