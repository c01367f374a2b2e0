//! The tutor of either maze assignment.

use super::dialect::{Dialect, MazeOf};
use crate::judge::{KnownFault, LazyOutput, Output, Tutor};
use crate::maze::faults::{Maze, Variant};

pub struct MazeTutor<D: Dialect> {
    dialect: D,
    variants: Vec<D::Fault>,
}

impl<D: Dialect> MazeTutor<D> {
    pub fn new(dialect: D) -> Self {
        Self { dialect, variants: D::Fault::all() }
    }

    fn maze(input: &[u8]) -> MazeOf<D> {
        Maze::read(input).expect("the judge has accepted this input")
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
}
