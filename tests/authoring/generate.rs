//! `cases generate`.

use crate::common::Course;
use crate::support::*;

const GROUPS: &str = r#"reference-outputs = "outputs"

[assignments.maze.groups.open]
points = 1
generate = [{ shape = "looped", size = [6, 7], seed = 1 }]

# A comment that must survive.
[assignments.maze.groups.secret]
points = 1
hidden = true
generate = [{ shape = "perfect", size = [7, 9], count = 2, seed = 2 }]  # So must this one.
"#;
const FIRST: &str = "cases/secret/perfect-7x9-2-01.in";

fn generated() -> Course {
    let course = maze_course("maze-bfs", GROUPS);
    course.run("cases generate", 0);
    course
}

fn names(course: &Course, folder: &str) -> Vec<String> {
    course.files().keys().filter_map(|path| Some(path.strip_prefix(folder)?.to_owned())).collect()
}

#[test]
fn recipes_become_cases_and_outputs_once() {
    let course = maze_course("maze-bfs", GROUPS);
    assert_says(&course.run("cases generate --check", 1), &["3 cases missing"]);
    assert_eq!(course.files().len(), 1);
    assert_says(&course.run("cases generate", 0), &[FIRST, "wrote 3 cases"]);
    assert_says(&course.run("cases generate", 0), &["3 generated cases up to date"]);
    assert_says(&course.run("cases bless --check", 0), &["3 reference outputs up to date"]);
}

#[test]
fn a_seed_alone_replaces_the_hidden_mazes_and_nothing_else() {
    let course = generated();
    course.write("cases/secret/by-hand.in", "1 2\nSF\n");
    let settings = course.read("grade.toml");
    assert_says(&course.run("cases generate --seed 77", 0), &["wrote 2 cases, removed 2 cases"]);
    assert_eq!(course.read("grade.toml"), settings.replace("seed = 2", "seed = 77"));
    assert_eq!(
        names(&course, "cases/secret/"),
        ["by-hand.in", "perfect-7x9-77-01.in", "perfect-7x9-77-02.in"]
    );
    assert_eq!(
        names(&course, "outputs/"),
        ["open/looped-6x7-1-01.out", "secret/perfect-7x9-77-01.out", "secret/perfect-7x9-77-02.out"]
    );
    course.run("cases generate --check", 0);
}

#[test]
fn a_new_seed_never_makes_two_recipes_alike() {
    let course = generated();
    course.edit("grade.toml", "seed = 2 }", "seed = 2 }, { shape = \"looped\", size = [6, 7], seed = 9 }");
    course.run("cases generate --seed 1", 0);
    assert!(course.path("cases/secret/looped-6x7-2-01.in").exists());
}

#[test]
fn an_edited_case_is_lost_only_on_request() {
    let course = generated();
    let original = course.read(FIRST);
    course.write(FIRST, original.replace('\n', "\r\n"));
    course.run("cases generate --check", 0);

    course.write(FIRST, "1 3\nS.F\n");
    let before = course.files();
    assert_says(&course.run("cases generate --check", 1), &["1 case edited"]);
    for words in ["cases generate", "cases generate --seed 5"] {
        assert_says(&course.run(words, 2), &["secret/perfect-7x9-2-01", "--overwrite"]);
    }
    assert_eq!(course.files(), before);
    course.run("cases generate --overwrite", 0);
    assert_eq!(course.read(FIRST), original);
}

#[test]
fn an_output_is_not_left_behind_by_a_case_that_was_deleted_by_hand() {
    let course = generated();
    std::fs::remove_file(course.path("cases/secret/perfect-7x9-2-02.in")).unwrap();
    course.edit("grade.toml", "count = 2", "count = 1");
    course.run("cases generate --check", 1);
    course.run("cases generate", 0);
    assert_eq!(names(&course, "outputs/secret/"), ["perfect-7x9-2-01.out"]);
}

#[test]
fn cases_of_another_assignment_in_the_same_folder_stay() {
    let course = generated();
    let other = "\n[assignments.other]\njudge = \"maze-bfs\"\ncases = \"cases\"\n\
                 groups.secret = { points = 1, generate = [{ shape = \"open\", size = [5, 5], seed = 3 }] }\n";
    course.write("grade.toml", course.read("grade.toml") + other);
    course.run("cases generate", 0);
    course.run("cases generate", 0);
    assert_eq!(names(&course, "cases/").len(), 4);
}

#[test]
fn options_add_a_recipe_however_the_groups_are_written() {
    let recipe = "shape = \"open\", size = [4, 4], seed = 1";
    for groups in [
        format!("groups = {{ a = {{ points = 1, generate = [{{ {recipe} }}] }} }}\n"),
        "groups.a.points = 1\n".to_owned(),
        "[assignments.maze.groups]\r\na = { points = 1 }\r\n".to_owned(),
        format!(
            "[assignments.maze.groups.a]\npoints = 1\n[[assignments.maze.groups.a.generate]]\n{}\n",
            recipe.replace(", s", "\ns")
        ),
    ] {
        let course = maze_course("maze-dfs", &groups);
        course.run("cases generate --shape spiral,blocked --size 6x8 --count 3 --seed 4 --group a", 0);
        assert_says(&course.run("cases generate --shape open --seed 4 --group new", 0), &["worth 0 points"]);
        course.run("cases generate --check", 0);
        for case in ["a/spiral-6x8-4-02", "a/blocked-6x8-4-01", "new/open-11x15-4-01"] {
            assert!(course.path(&format!("cases/{case}.in")).exists(), "{case} with {groups}");
        }
        assert_eq!(course.read("grade.toml").contains('\r'), groups.contains('\r'));
    }
}

#[test]
fn without_groups_cases_pile_up_and_the_settings_stay() {
    let course = maze_course("maze-dfs", "");
    let settings = course.read("grade.toml");
    assert_says(&course.run("cases generate", 2), &["no recipes"]);
    course.run("cases generate --seed 1", 0);
    course.run("cases generate --seed 2 --count 8", 0);
    assert_eq!((names(&course, "cases/generated/").len(), course.read("grade.toml")), (14, settings));
}

#[test]
fn a_request_that_cannot_be_met_changes_nothing() {
    let course = generated();
    let before = course.files();
    assert_says(&course.run("cases generate --seed 1 --size 9000", 2), &["9000×9000"]);
    assert_says(&course.run("cases generate --seed 1 --group ../out", 2), &["one folder"]);
    assert_eq!(course.files(), before);
    course.edit("grade.toml", "[6, 7]", "[1, 1]");
    assert_says(&course.run("cases generate", 2), &["grade.toml:8", "1×1"]);
    assert_says(&Course::echo("").run("cases generate --seed 1", 2), &["maze-dfs"]);
}
