//! Verdicts, reasons and illustrations for the breadth-first assignment.

use mazegrade::judge::Answer;
use mazegrade::judge::maze::Destination::{File, Stdout};
use mazegrade::results::Verdict::{Pass, WrongAnswer, WrongFormat};
use proptest::prelude::*;

use crate::support::*;

const BLOCKED: &str = "2 3\nS#.\n.#F\n";
const NO_START: &str = "1 3\n..F\n";
const NO_PATH: &str = "No path could be found!\n";

#[test]
fn either_shortest_path_passes_however_it_is_spaced() {
    for destination in [File, Stdout] {
        bfs_case("", destination, BFS_SAMPLE).expect_all(
            Pass,
            &[
                BFS_ANSWER,
                &grid_text("..#. ..#S F.#* ****"),
                &BFS_ANSWER.replace('\n', " \r\n\r\n"),
                &BFS_ANSWER.replace('\n', " "),
                &BFS_ANSWER.replace('.', ". "),
                BFS_ANSWER.trim_end(),
            ],
        );
    }
}

#[test]
fn a_right_path_with_a_bad_header_or_extra_text_is_the_wrong_format() {
    let case = bfs_case("", File, BFS_SAMPLE);
    let rows = &BFS_ANSWER[4..];
    case.expect_all(WrongFormat, &[rows, &format!("4 5\n{rows}"), &format!("Solved:\n{BFS_ANSWER}")]);
    assert_eq!(case.on(rows).reason, "your path is right, but the header line \"4 4\" is missing");
    assert_eq!(case.changes(rows), [vec!["4 4"], vec![]]);
}

#[test]
fn exact_layout_asks_for_one_row_a_line() {
    let case = bfs_case("exact-layout = true", File, BFS_SAMPLE);
    case.expect_all(Pass, &[&grid_text("..#. ..#S F.#* ****"), &BFS_ANSWER.replace('\n', "\r\n")]);
    let padded = BFS_ANSWER.replace("S\n", "S \n");
    case.expect_all(WrongFormat, &[&padded, &BFS_ANSWER.replace('\n', " ")]);
    assert_eq!(case.changes(padded), [["..#S"], ["..#S·"]]);
}

#[test]
fn nothing_but_a_right_path_earns_credit() {
    for destination in [File, Stdout] {
        let case = bfs_case("", destination, BFS_SAMPLE);
        case.expect_all(
            WrongAnswer,
            &[
                "",
                "4 4\n",
                BFS_SAMPLE,
                &BFS_SAMPLE[4..],
                NO_PATH,
                &format!("{BFS_ANSWER}{NO_PATH}"),
                &format!("{BFS_ANSWER}Invalid maze.\n"),
                &BFS_ANSWER.repeat(2),
                &BFS_ANSWER.replace('*', "o"),
            ],
        );
        assert_eq!(case.judge(Answer::NOTHING).unwrap().verdict, WrongAnswer);
    }
}

#[test]
fn with_no_path_a_file_must_be_absent_or_unmarked() {
    for input in [BLOCKED, NO_START] {
        let case = bfs_case("", File, input);
        assert_eq!(case.judge(Answer { output: None, messages: Some(b"anything") }).unwrap().verdict, Pass);
        case.expect_all(Pass, &["", input]);
        case.expect_all(
            WrongAnswer,
            &[&input.replace('.', "*"), &input.replace('.', "#"), &input[..6], "hello"],
        );
        assert_eq!(case.solve().unwrap(), b"");
    }
    bfs_case("", File, BLOCKED).expect_all(WrongFormat, &[NO_PATH, &BLOCKED[4..]]);
}

#[test]
fn on_stdout_the_message_is_the_answer() {
    let (blocked, invalid) = (bfs_case("", Stdout, BLOCKED), bfs_case("", Stdout, NO_START));
    blocked.expect_all(Pass, &[NO_PATH, "No path could be found! \r\n\n"]);
    blocked.expect_all(WrongFormat, &["No path", &format!("{BLOCKED}{NO_PATH}")]);
    blocked.expect_all(
        WrongAnswer,
        &["", BLOCKED, "hello", "Invalid maze.", &format!("{NO_PATH}Invalid maze.")],
    );
    invalid.expect_all(Pass, &["Invalid maze."]);
    invalid.expect_all(WrongFormat, &["invalid maze"]);
    invalid.expect_all(WrongAnswer, &["", NO_START, NO_PATH]);
    assert_eq!(invalid.solve().unwrap(), b"Invalid maze.\n");
    assert_eq!(blocked.changes("No path could  be found! \r\n"), [[""; 0]; 2]);
}

#[test]
fn on_stdout_a_configured_message_goes_with_the_path() {
    let case = bfs_case("found-message = 'Solved!'", Stdout, BFS_SAMPLE);
    assert_eq!(case.solve().unwrap(), format!("Solved!\n{BFS_ANSWER}").as_bytes());
    case.expect_all(Pass, &[&format!("Solved!\n{BFS_ANSWER}")]);
    case.expect_all(WrongFormat, &[BFS_ANSWER]);
}

#[test]
fn messages_beside_a_file_are_judged_only_on_request() {
    let found = format!("Path successfully found!\n{BFS_ANSWER}");
    let required = "require-messages = true";
    for (options, input, output, stdout, verdict) in [
        ("", BFS_SAMPLE, Some(BFS_ANSWER), NO_PATH, Pass),
        (required, BFS_SAMPLE, Some(BFS_ANSWER), &found, Pass),
        (required, BFS_SAMPLE, Some(BFS_ANSWER), "", WrongFormat),
        (required, BFS_SAMPLE, Some(BFS_ANSWER), NO_PATH, WrongAnswer),
        (required, BFS_SAMPLE, None, &found, WrongAnswer),
        (required, BLOCKED, None, NO_PATH, Pass),
        (required, BLOCKED, None, "There is no path.", WrongFormat),
        (required, BLOCKED, None, "", WrongAnswer),
        (required, BLOCKED, Some(&BLOCKED[4..]), "", WrongAnswer),
        (required, NO_START, None, "Error occurred during search!", Pass),
        (required, NO_START, None, NO_PATH, WrongAnswer),
        ("no-path-message = 'Stuck'", BLOCKED, None, "Stuck", Pass),
        ("no-path-message = 'Stuck'", BLOCKED, None, "", WrongAnswer),
        ("no-path-message = 'Stuck'", BFS_SAMPLE, Some(BFS_ANSWER), "", Pass),
    ] {
        let answer = Answer { output: output.map(str::as_bytes), messages: Some(stdout.as_bytes()) };
        let judgement = bfs_case(options, File, input).judge(answer).unwrap();
        assert_eq!(judgement.verdict, verdict, "{options} {output:?} {stdout:?}: {}", judgement.reason);
    }
    // A reference output comes without messages.
    bfs_case(required, File, BLOCKED).expect_all(Pass, &[""]);
}

#[test]
fn a_reason_says_what_is_wrong_with_the_marks() {
    let case = bfs_case("", File, grid_text("..S.. .###. .F..."));
    for (answer, reason) in [
        ("..S** .###* .F***", "your path has 7 steps; the shortest has 5"),
        ("**S*. *###. *F...", "you marked 5 cells; the shortest path has 5 steps and needs 4 marks"),
        ("..S.. .#*#. .F*..", "your path goes through the wall at row 1, column 2"),
        ("***.. *###. *F...", "you overwrote S at row 0, column 2; mark only the cells between S and F"),
        ("**S.. *#.#. *F...", "you changed row 1, column 2 from \"#\" to \".\""),
        (".*S.. *###. .F...", "your path steps diagonally from row 0, column 1"),
        ("..S** *###. *F...", "your path wraps round the end of a row at row 0, column 4"),
        ("**S.. .###. .F...", "your path breaks off at row 0, column 0, before F"),
        ("*.S.. *###. *F...", "none of your marks is next to S at row 0, column 2"),
        ("..S.. .###. .F...", "you marked no path; the shortest has 5 steps"),
        ("..S.. .###.", "your output has 10 cells, but the maze has 3 rows of 5"),
        ("ooS.. o###. oF...", "your output has \"ooS..\" where rows of . # S F and * belong"),
    ] {
        assert_eq!(case.on(grid_text(answer)).reason, reason);
    }
}

#[test]
fn a_legal_choice_is_not_shown_as_a_mistake() {
    let case = bfs_case("", File, grid_text("S... .##. ...F"));
    assert_eq!(case.solve().unwrap(), grid_text("S... *##. ***F").as_bytes());
    let output = grid_text("S*** *##* ...F").replace('\n', " \r\n");
    assert_eq!(case.changes(&output), [[".##*"], ["*##*"]]);
    let picture = case.shown(&output).picture.unwrap();
    assert_eq!(picture.expected, ["S***", ".##*", "...F"]);
    assert_eq!(picture.actual, ["S***", "x##*", "...F"]);
    assert_eq!((picture.fault, picture.cropped), (Some((1, 0)), false));
}

#[test]
fn a_large_maze_is_cropped_around_the_fault() {
    let mut rows = vec![".".repeat(200); 100];
    rows[50] = format!("S{}F", ".".repeat(198));
    let case = bfs_case("", File, grid_text(&rows.join(" ")));
    rows[50] = format!("S{}.{}F", "*".repeat(120), "*".repeat(77));
    let picture = case.shown(grid_text(&rows.join(" "))).picture.unwrap();
    assert_eq!((picture.top, picture.left, picture.fault, picture.cropped), (43, 105, Some((7, 15)), true));
    assert_eq!((picture.expected.len(), &picture.expected[7]), (15, &"*".repeat(30)));
    assert_eq!(picture.actual[7], format!("{}.{}", "*".repeat(16), "*".repeat(13)));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn noise_earns_nothing_and_is_shown_safely(noise in noise()) {
        let case = bfs_case("", Stdout, BFS_SAMPLE);
        let judgement = case.on(&noise);
        prop_assert_eq!(judgement.verdict, WrongAnswer);
        prop_assert!(!judgement.reason.contains(char::is_control));
        prop_assert!(case.shown(&noise).diff.is_some());
    }

    #[test]
    fn any_grid_of_the_right_size_is_drawn(maze in grid_mazes(4, 4), cells in "[.#*SF]{16}") {
        let case = bfs_case("", File, maze.grid().to_text());
        let picture = case.shown(&cells[..maze.grid().cells().len()]).picture.unwrap();
        prop_assert_eq!(picture.actual.len(), maze.grid().rows());
    }
}
