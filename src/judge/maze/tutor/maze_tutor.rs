//! The tutor of either maze assignment.

use super::dialect::{Dialect, MazeOf};
use crate::judge::tutor::Cause;
use crate::judge::{Diagnosis, KnownFault, LazyOutput, Output, Size, Trial, Tutor};
use crate::maze::faults::{Maze, Outcome, Pattern, Variant, shrink};

/// The most cells in a maze that is printed in full.
const SMALL: usize = 64;
const TINY_GUESSES: usize = 3;

pub struct MazeTutor<D: Dialect> {
    pub(super) dialect: D,
    pub(super) variants: Vec<D::Fault>,
}

impl<D: Dialect> MazeTutor<D> {
    pub fn new(dialect: D) -> Self {
        Self { dialect, variants: D::Fault::all() }
    }

    pub(super) fn maze(input: &[u8]) -> MazeOf<D> {
        Maze::read(input).expect("the judge has accepted this input")
    }

    /// Whether a maze can show what was diagnosed.
    fn can_show(&self, diagnosis: Option<&Diagnosis>, maze: &MazeOf<D>) -> bool {
        match diagnosis.map(|diagnosis| diagnosis.cause) {
            Some(Cause::Fault(index)) => self.variants[index].fails(maze),
            Some(Cause::Feature(feature)) => Pattern::test(feature)(maze),
            // The smaller mazes of the suite have already passed.
            Some(Cause::Size) => false,
            Some(Cause::Wording) | None => true,
        }
    }
}

impl<D: Dialect> Tutor for MazeTutor<D> {
    fn faults(&self) -> Vec<KnownFault> {
        let known = |(index, variant): (usize, &D::Fault)| KnownFault {
            index,
            kind: variant.kind(),
            description: variant.describe(),
        };
        self.variants.iter().enumerate().map(known).collect()
    }

    fn faulty_output(&self, fault: &KnownFault, input: &[u8]) -> Output {
        let maze = Self::maze(input);
        self.dialect.write(&maze, &self.variants[fault.index].reply(&maze))
    }

    fn catching_input(&self, fault: &KnownFault) -> Option<Vec<u8>> {
        self.variants[fault.index].catchers().next().map(|maze| maze.text())
    }

    fn unfairness(&self, input: &[u8]) -> Option<String> {
        Self::maze(input).unfairness()
    }

    fn canonical(&self, input: &[u8]) -> Vec<u8> {
        Self::maze(input).canonical().text()
    }

    fn lazy_outputs(&self, input: &[u8]) -> Vec<LazyOutput> {
        let mut outputs =
            vec![("prints nothing", Output(None)), ("copies its input", Output(Some(input.to_vec())))];
        outputs.extend(self.dialect.guesses(&Self::maze(input)));
        outputs.into_iter().map(|(description, output)| LazyOutput { description, output }).collect()
    }

    fn diagnose(&self, trials: &[Trial<'_>]) -> Vec<Diagnosis> {
        self.study(trials)
    }

    fn shows(&self, diagnosis: &Diagnosis, trial: &Trial<'_>) -> bool {
        diagnosis.verdicts.contains(&trial.verdict) && {
            let maze = Self::maze(trial.input);
            match diagnosis.cause {
                Cause::Fault(index) => {
                    self.sighting(&maze, trial).is_some_and(|seen| seen.is_explained_by(self.variants[index]))
                }
                Cause::Wording => self.is_misworded(&maze, trial),
                Cause::Feature(feature) => Pattern::test(feature)(&maze),
                Cause::Size => true,
            }
        }
    }

    fn size(&self, input: &[u8]) -> Size {
        let maze = Self::maze(input);
        let size = match maze.cells() {
            cells if cells > SMALL => Size::Large,
            cells if cells > shrink::TINY => Size::Small,
            3.. if matches!(maze.outcome(), Outcome::LongerPath | Outcome::NoPath) => Size::Tiny,
            _ => Size::Trivial,
        };
        size(input.len())
    }

    fn tiny_inputs(&self, diagnosis: Option<&Diagnosis>, input: &[u8]) -> Vec<Vec<u8>> {
        let mazes: Vec<MazeOf<D>> = match diagnosis.map(|diagnosis| diagnosis.cause) {
            Some(Cause::Fault(index)) => self.variants[index].catchers().take(TINY_GUESSES).collect(),
            _ => shrink::tiny(&Self::maze(input), &|maze| self.can_show(diagnosis, maze))
                .take(TINY_GUESSES)
                .collect(),
        };
        mazes.iter().map(Maze::text).collect()
    }

    fn smaller_inputs(&self, diagnosis: Option<&Diagnosis>, input: &[u8], most: usize) -> Vec<Vec<u8>> {
        shrink::smaller(&Self::maze(input), &|maze| self.can_show(diagnosis, maze))
            .take(most)
            .map(|maze| maze.text())
            .collect()
    }
}
