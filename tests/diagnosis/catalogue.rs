//! The catalogue against the judges, without running any program.

use mazegrade::config::maze::MazeAnswers;
use mazegrade::judge::maze::{BfsJudge, Destination, DfsJudge, MazeTutor};
use mazegrade::judge::{Diagnosis, Judge, Output, Trial, Tutor};
use mazegrade::results::Verdict;

use crate::courses::{cells, shipped_mazes};

pub struct Teacher {
    judge: Box<dyn Judge>,
    pub tutor: Box<dyn Tutor>,
    pub mazes: Vec<Vec<u8>>,
}

impl Teacher {
    pub fn dfs() -> Self {
        let judge = DfsJudge::new(&MazeAnswers::default());
        Self {
            tutor: Box::new(MazeTutor::new(judge.clone())),
            judge: Box::new(judge),
            mazes: shipped_mazes("dfs"),
        }
    }

    pub fn bfs(destination: Destination) -> Self {
        let judge = BfsJudge::new(&MazeAnswers::default(), destination);
        Self {
            tutor: Box::new(MazeTutor::new(judge.clone())),
            judge: Box::new(judge),
            mazes: shipped_mazes("bfs"),
        }
    }

    fn all() -> [Self; 3] {
        [Self::dfs(), Self::bfs(Destination::File), Self::bfs(Destination::Stdout)]
    }

    fn verdict(&self, input: &[u8], output: &Output) -> Verdict {
        self.judge.prepare(input.into(), None).unwrap().judge(output.answer()).unwrap().verdict
    }

    fn diagnose(&self, program: impl Fn(&[u8]) -> Output) -> Vec<Diagnosis> {
        let outputs: Vec<Output> = self.mazes.iter().map(|maze| program(maze)).collect();
        let trials = self.mazes.iter().zip(&outputs).map(|(input, output)| Trial {
            input,
            verdict: self.verdict(input, output),
            answer: Some(output.answer()),
        });
        self.tutor.diagnose(&trials.collect::<Vec<_>>())
    }

    fn diagnose_variant(&self, description: &str) -> Vec<Diagnosis> {
        let fault = self.tutor.faults().into_iter().find(|fault| fault.description == description).unwrap();
        self.diagnose(|input| self.tutor.faulty_output(&fault, input))
    }
}

#[test]
fn every_variant_has_a_fair_input_on_which_the_judge_fails_it() {
    for teacher in Teacher::all() {
        for fault in teacher.tutor.faults() {
            let input = teacher.tutor.catching_input(&fault).unwrap_or_else(|| panic!("{fault:?}"));
            assert_eq!(teacher.tutor.unfairness(&input), None);
            assert!(
                teacher.verdict(&input, &teacher.tutor.faulty_output(&fault, &input)).is_failure(),
                "{fault:?}"
            );
        }
    }
}

#[test]
fn every_variant_is_diagnosed_as_its_own_kind_and_as_nothing_else() {
    for teacher in Teacher::all() {
        for fault in teacher.tutor.faults() {
            let found = teacher.diagnose_variant(&fault.description);
            assert_eq!(found.iter().map(|one| one.kind).collect::<Vec<_>>(), [fault.kind], "{fault:?}");
        }
    }
}

#[test]
fn a_program_that_never_searches_is_accused_of_no_fault_of_searching() {
    for teacher in Teacher::all() {
        for lazy in 0..teacher.tutor.lazy_outputs(&teacher.mazes[0]).len() {
            let found = teacher.diagnose(|input| teacher.tutor.lazy_outputs(input).remove(lazy).output);
            assert!(found.iter().all(|one| one.kind == "fails-on-every-path"), "{lazy}: {found:?}");
        }
    }
}

#[test]
fn the_whole_order_is_named_only_when_the_mazes_fix_it() {
    let mut teacher = Teacher::dfs();
    let message =
        |teacher: &Teacher| teacher.diagnose_variant("tries right, left, down, up").remove(0).message;
    assert_eq!(
        message(&teacher),
        "You try left before down. Your order is right, left, down, up; it must be right, down, left, up."
    );

    // Each starts at its top right corner, so only left and down are ever in conflict.
    let ring = |end: &str| format!("8 0 0 0 1 0 2 1 0 1 2 2 0 2 1 2 2  0 2  {end}").into_bytes();
    teacher.mazes = vec![ring("2 0"), ring("1 2"), ring("0 1"), b"3 0 0 0 1 1 1  0 1  1 1".to_vec()];
    assert_eq!(message(&teacher), "You try left before down. The order must be right, down, left, up.");
}

#[test]
fn a_fault_is_named_under_other_wording_too() {
    let teacher = Teacher::dfs();
    let fault = teacher.tutor.faults().remove(0);
    let found = teacher.diagnose(|input| {
        let output = String::from_utf8(teacher.tutor.faulty_output(&fault, input).0.unwrap()).unwrap();
        Output(Some(output.replace("Solution found:", "Path").into_bytes()))
    });
    assert_eq!(found.iter().map(|one| one.kind).collect::<Vec<_>>(), ["wording", "neighbor-order"]);
}

#[test]
fn cutting_a_maze_gives_only_valid_fair_and_smaller_inputs() {
    for teacher in [Teacher::dfs(), Teacher::bfs(Destination::File)] {
        let mut cuts = 0;
        for maze in &teacher.mazes {
            let tiny = teacher.tutor.tiny_inputs(None, maze);
            assert!(tiny.iter().all(|input| teacher.tutor.size(input).is_tiny()));
            for input in [tiny, teacher.tutor.smaller_inputs(None, maze, 8)].concat() {
                assert!(teacher.judge.prepare(input[..].into(), None).is_ok());
                assert!(teacher.tutor.unfairness(&input).is_none() && cells(&input) < cells(maze));
                cuts += 1;
            }
        }
        assert!(cuts > teacher.mazes.len());
    }
}
