use serde_json::json;

use crate::common::{Course, submission, verdicts};

#[test]
fn groups_share_points_and_scores_are_rounded_once() {
    let course = Course::echo(
        "groups.a.points = 1\ngroups.b.points = 1\ngroups.c = { points = 5, scoring = \"all-or-nothing\" }",
    );
    for id in ["a/x", "a/y", "b/x", "b/y", "c/x"] {
        course.case(id, "in\n", "other\n");
    }
    course.case("c/y", "same\n", "same\n").script("class/echoes", "cat");
    course.mazegrade(&["grade"]).assert().success();
    let results = course.results("echo");
    assert_eq!(results["max_score"], 7.0);
    let graded = submission(&results, "echoes");
    assert_eq!(
        graded["groups"],
        json!([{"name": "a", "score": 0.33}, {"name": "b", "score": 0.33}, {"name": "c", "score": 0.0}])
    );
    assert_eq!(graded["score"], 0.67);
}

#[test]
fn a_group_counts_only_after_its_prerequisite_earns_something() {
    let course = Course::echo(
        "groups.c = { points = 4, requires = \"b\" }\ngroups.b = { points = 2, requires = \"a\" }\ngroups.a.points = 0",
    );
    course.case("c/3", "two\n", "two\n").script("right", "cat").script("constant", "echo two");
    assert_eq!(course.check(&["right"])["score"], 6.0);
    let constant = course.check(&["constant"]);
    assert_eq!(verdicts(&constant), ["skipped", "skipped", "wrong-answer"]);
    assert_eq!(constant["score"], 0.0);
}

#[test]
fn the_right_path_in_other_words_earns_the_configured_share() {
    for (setting, score) in [("", 0.5), ("wrong-format-credit = 0.25", 0.25)] {
        let course =
            Course::with(&format!("[assignments.dfs]\njudge = \"maze-dfs\"\ncases = \"cases\"\n{setting}"));
        course
            .write("cases/pair.in", "2\n0 0\n0 1\n0 0\n0 1\n")
            .script("other-words", "echo Path:; echo 0 0; echo 0 1");
        let checked = course.check(&["other-words"]);
        assert_eq!((verdicts(&checked), &checked["score"]), (vec!["wrong-format"], &json!(score)));
    }
}

#[test]
fn a_guessed_program_is_graded_when_the_visible_cases_carry_no_points() {
    for (group, review) in
        [("groups.a.points = 0", false), ("groups.a = { points = 0, hidden = true }", true)]
    {
        let course = Course::echo(&format!("{group}\ngroups.b = {{ points = 9, hidden = true }}"));
        course.write("work/echo.py", "print(input())").write("work/notes/scratch.py", "print('no')");
        let checked = course.check(&["work", "--staff"]);
        assert_eq!(checked["score"], 9.0, "{checked}");
        assert_eq!(checked["findings"].as_array().unwrap().iter().any(|one| one["review"] == true), review);
    }
}

#[test]
fn a_broken_rule_does_not_eat_into_points_that_staff_add() {
    let course = Course::echo(
        "adjustments = \"adjustments.csv\"\nrules.required-files = { names = [\"a.c\"], points = 10 }",
    );
    course.write("class/other.c", "int main(void) { return 0; }");
    course.write("adjustments.csv", "id,extension,points,reason\nother,,1,effort\n");
    course.mazegrade(&["grade"]).assert().success();
    let results = course.results("echo");
    assert_eq!(submission(&results, "other")["deductions"][0]["points"], 10.0);
    assert_eq!(submission(&results, "other")["score"], 1.0);
}
