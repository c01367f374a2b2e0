//! Reasons that must not send a student the wrong way.

use mazegrade::config::maze::MazeAnswers;
use mazegrade::judge::maze::{BfsJudge, Destination};
use mazegrade::judge::{Answer, Judge, Judgement};

fn judge(answer: Answer<'_>) -> Judgement {
    let maze = b"4 4\n..#.\n..#S\nF.#.\n....\n";
    let judge = BfsJudge::new(&MazeAnswers::default(), Destination::File);
    judge.prepare(maze[..].into(), None).unwrap().judge(answer).unwrap()
}

#[test]
fn a_missing_mark_is_not_taken_for_a_step_round_the_end_of_a_row() {
    let reason = judge(Answer::of(b"4 4\n..#.\n..#S\nF*#.\n.***\n")).reason;
    assert_eq!(reason, "none of your marks is next to S at row 1, column 3");
}

#[test]
fn a_path_that_is_printed_in_place_of_being_saved_is_told_from_none_found() {
    let printing = |stdout: &str| judge(Answer { messages: Some(stdout.as_bytes()), ..Answer::NOTHING });
    assert_eq!(
        printing("4 4\n..#.\n..#S\nF*#*\n.***\n"),
        Judgement::wrong_answer("you printed a right path, but wrote no output file")
    );
    assert_eq!(
        printing("4 4\n..#.\n..#S\nF.#.\n....\n"),
        Judgement::wrong_answer("you wrote no output file, but there is a path of 6 steps")
    );
}
