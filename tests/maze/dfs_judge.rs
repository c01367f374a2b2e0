//! Verdicts, reasons and illustrations for the depth-first assignment.

use mazegrade::judge::Answer;
use mazegrade::results::Verdict::{Pass, WrongAnswer, WrongFormat};
use proptest::prelude::*;

use crate::support::*;

const BLOCKED: &str = "2\n0 0\n2 2\n0 0\n2 2\n";

#[test]
fn spacing_and_line_breaks_do_not_matter() {
    let right = format!("Solution found:\n{DFS_PATH}");
    dfs_case("", DFS_SAMPLE).expect_all(
        Pass,
        &[
            &right,
            &right.replace('\n', " "),
            &right.replace('\n', " \r\n\r\n"),
            &right.replacen('\n', "", 1),
            &format!("\u{feff}{}", right.trim_end()),
        ],
    );
    dfs_case("", BLOCKED).expect_all(Pass, &["No solution found", "\n No  solution\nfound \r\n"]);
}

#[test]
fn exact_layout_forgives_only_crlf_and_the_last_line_break() {
    let case = dfs_case("exact-layout = true", DFS_SAMPLE);
    let right = format!("Solution found:\n{DFS_PATH}");
    case.expect_all(Pass, &[&right, &right.replace('\n', "\r\n"), right.trim_end()]);
    case.expect_all(WrongFormat, &[&right.replace('\n', " "), &format!("{right}\n")]);
    let padded = right.replace("0 2\n", "0 2 \r\n");
    assert_eq!(case.on(&padded).reason, "your answer is right, but line 4 should be exactly \"0 2\"");
    assert_eq!(case.changes(&padded), [["0 2"], ["0 2·"]]);
}

#[test]
fn the_right_path_under_other_wording_is_the_wrong_format() {
    dfs_case("", DFS_SAMPLE).expect_all(
        WrongFormat,
        &[
            DFS_PATH,
            &format!("Solution found\n{DFS_PATH}"),
            &format!("solution found:\n{DFS_PATH}"),
            &format!("Path: {DFS_PATH}"),
            &format!("Found a path of 5 steps\n{DFS_PATH}"),
            &format!("Solution found:\n{DFS_PATH}Done\n"),
            "Solution found: (2, 2) -> (1, 2) -> (0, 2) -> (0, 1) -> (0, 0) -> (1, 0)",
        ],
    );
}

#[test]
fn messages_are_configurable() {
    let options = "found-message = 'Solution found'\nno-path-message = 'No solution'";
    let (solvable, blocked) = (dfs_case(options, DFS_SAMPLE), dfs_case(options, BLOCKED));
    solvable.expect_all(Pass, &[&format!("Solution found\n{DFS_PATH}")]);
    solvable.expect_all(WrongFormat, &[&format!("Solution found:\n{DFS_PATH}")]);
    assert_eq!(
        solvable.changes(format!("Solution found:\n{DFS_PATH}")),
        [["Solution found"], ["Solution found:"]]
    );
    blocked.expect_all(Pass, &["No solution\n"]);
    blocked.expect_all(WrongFormat, &["No solution found\n"]);
    assert_eq!(blocked.solve().unwrap(), b"No solution\n");

    let options = "found-message = ''\nno-path-message = 'Kein Weg'";
    dfs_case(options, DFS_SAMPLE).expect_all(Pass, &[DFS_PATH]);
    dfs_case(options, BLOCKED).expect_all(WrongFormat, &["kein weg!"]);
    dfs_case(options, BLOCKED).expect_all(WrongAnswer, &[""]);
}

#[test]
fn nothing_but_the_right_path_earns_credit() {
    dfs_case("", DFS_SAMPLE).expect_all(
        WrongAnswer,
        &[
            "",
            DFS_SAMPLE,
            "Solution found:\n",
            "No solution found\n",
            "Solution found:\n2 2\n1 0\n",
            &format!("No solution found\n{DFS_PATH}"),
            &format!("Solution found:\n{DFS_PATH}No solution found\n"),
            &format!("Solution found:\n{DFS_PATH}There is no path\n"),
            &format!("Solution found: 9 9\n{DFS_PATH}"),
            &format!("Solution found:\n{DFS_PATH}{DFS_PATH}"),
            &format!("Solution found:\n{DFS_PATH}7\n"),
            &format!("Solution found:\n{DFS_PATH}{}No solution found", "filler\n".repeat(20_000)),
        ],
    );
}

#[test]
fn with_no_path_only_saying_so_earns_credit() {
    let case = dfs_case("", BLOCKED);
    case.expect_all(
        WrongFormat,
        &[
            "No solution\n",
            "no solution found.",
            "Solution not found",
            "The maze is unsolvable!",
            "No path from 0 0 to 2 2",
            "Enter the maze:\nNo solution found\n",
        ],
    );
    case.expect_all(
        WrongAnswer,
        &[
            "",
            " \n",
            BLOCKED,
            "hello",
            "Segmentation fault",
            "not implemented",
            "Solution found:\n",
            "Solution found:\nNo solution found\n",
            "Solution found: No solution found\n",
            "No solution found\n0 0\n",
        ],
    );
    assert_eq!(case.judge(Answer::NOTHING).unwrap().verdict, WrongAnswer);
}

#[test]
fn a_reason_names_the_first_wrong_step() {
    // The right path is 1 1, 2 1, 2 0, 1 0.
    let case = dfs_case("", list_maze("#.# FS. ..#").to_text());
    for (path, reason) in [
        ("1 1 1 0", "at 1 1 you went left, but down is open and comes first"),
        ("1 1 1 2 2 1", "at 1 1 you went right, which is a dead end; the path goes down"),
        ("1 1 2 1 2 2", "at 2 1 you went right to 2 2, which is not a valid location"),
        ("1 1 2 1 1 1", "at 2 1 you went up to 1 1, which is already on your path"),
        ("1 1 2 0", "your path steps diagonally from 1 1 to 2 0"),
        ("1 1 2 1 0 1", "your path jumps from 2 1 to 0 1, which is not next to it"),
        ("1 1 1 1", "your path lists 1 1 twice in a row"),
        ("2 1 2 0 1 0", "your path begins at 2 1, but the start is 1 1"),
        ("1 1 2 1 2 0", "your path stops at 2 0, but the end is 1 0"),
        ("1 1 2 1 2 0 1 0 0 0", "your path goes on to 0 0 after reaching the end, 1 0"),
        ("1 0 2 0 2 1 1 1", "your path runs backward; print it from the start, 1 1, to the end, 1 0"),
        ("1 1 2 4294967297", "after 1 1 you printed 4294967297, which is not a location"),
    ] {
        assert_eq!(case.on(format!("Solution found: {path}")).reason, reason);
    }
    assert_eq!(
        case.on("No solution found").reason,
        "you said that there is no path, but there is a path of 3 steps"
    );
}

#[test]
fn the_diff_and_the_picture_show_only_the_real_difference() {
    let case = dfs_case("", list_maze("#.# FS. ..#").to_text());
    let output = "Solution  found: 1 1 1\r\n0 ";
    assert_eq!(case.changes(output), [vec!["2 1", "2 0"], vec![]]);
    let picture = case.shown("Solution found: 1 1 2 1 2 2").picture.unwrap();
    assert_eq!(picture.expected, ["#.#", "FS.", "^<#"]);
    assert_eq!(picture.actual, ["#.#", "FS.", ".>x"]);
    assert_eq!((picture.fault, picture.cropped), (Some((2, 2)), false));
}

#[test]
fn a_picture_leaves_out_far_locations() {
    let (low, high) = (i32::MIN, i32::MAX);
    let case =
        dfs_case("", format!("3 {low} {low} {high} {high} {high} {0} {high} {high} {high} {0}", high - 1));
    let picture = case.illustrate(Answer::NOTHING).picture.unwrap();
    assert_eq!((picture.top, picture.left, picture.cropped), (high.into(), i64::from(high) - 1, true));
    assert_eq!((picture.expected, picture.actual), (vec!["FS".to_owned()], vec![]));
}

#[test]
fn a_long_maze_is_cropped_around_the_fault() {
    let case = dfs_case("", list_maze(&format!("S{}F", ".".repeat(500))).to_text());
    let output: String = (0..=300).map(|col| format!("0 {col}\n")).collect();
    let picture = case.shown(output).picture.unwrap();
    assert_eq!((picture.left, picture.fault), (285, Some((0, 15))));
    assert_eq!(picture.actual, [format!("{}*{}", ">".repeat(15), ".".repeat(14))]);
}

#[test]
fn a_flood_after_the_right_answer_earns_nothing() {
    let output = format!("Solution found:\n{DFS_PATH}{}No solution found", " ".repeat(1 << 20));
    let judgement = dfs_case("", DFS_SAMPLE).on(output);
    assert_eq!(judgement.verdict, WrongAnswer);
    assert!(judgement.reason.ends_with("bytes, far more than an answer to this maze"));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn noise_earns_nothing_and_is_shown_safely(noise in noise()) {
        let case = dfs_case("", DFS_SAMPLE);
        let judgement = case.on(&noise);
        prop_assert_eq!(judgement.verdict, WrongAnswer);
        prop_assert!(!judgement.reason.contains(char::is_control));
        prop_assert!(case.shown(&noise).diff.is_some());
    }
}
