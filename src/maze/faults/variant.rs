//! What the two kinds of maze, and their faults, have in common.

use super::{Feature, small};
use crate::maze::{Direction, GridMaze};

/// What the right search finds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    MissingEnd,
    NoPath,
    StartIsEnd,
    OneStep,
    LongerPath,
}

impl Outcome {
    pub(super) fn of(steps: Option<usize>) -> Self {
        match steps {
            None => Self::NoPath,
            Some(0) => Self::StartIsEnd,
            Some(1) => Self::OneStep,
            Some(_) => Self::LongerPath,
        }
    }
}

pub trait Maze: Clone + PartialEq + Send + Sync + 'static {
    fn read(input: &[u8]) -> Option<Self>;

    fn text(&self) -> Vec<u8>;

    /// The same walls and ends as `grid`, which has both ends.
    fn from_grid(grid: GridMaze) -> Self;

    /// Why a right program may be unable to finish this maze.
    fn unfairness(&self) -> Option<String>;

    /// The same for any two mazes that test the same thing.
    fn canonical(&self) -> Self;

    fn cells(&self) -> usize;

    fn outcome(&self) -> Outcome;

    /// Whether there is a path, and every right one takes a step in `direction`.
    fn must_go(&self, direction: Direction) -> bool;

    /// What the mazes that a program fails may have in common.
    fn features() -> Vec<Feature<Self>>;

    /// Valid mazes with a part cut out, roughly the largest cut first.
    fn cuts(&self) -> impl Iterator<Item = Self>;
}

/// A search with one fault.
pub trait Variant: Copy + PartialEq + Send + Sync + 'static {
    type Maze: Maze;
    /// An answer, without its wording.
    type Reply: PartialEq;

    fn all() -> Vec<Self>;

    /// The stable name of the fault, which several variants may share.
    fn kind(self) -> &'static str;

    /// What this variant does, as in "prints the path backward".
    fn describe(self) -> String;

    fn reply(self, maze: &Self::Maze) -> Self::Reply;

    fn is_right(maze: &Self::Maze, reply: &Self::Reply) -> bool;

    /// Whether a wrong reply has the marks of this fault, however its program breaks ties.
    fn shows_in(self, maze: &Self::Maze, reply: &Self::Reply) -> bool;

    /// Whether one reply that shows the fault proves it, as a diagonal step does. Other faults are
    /// inferred, so the mazes that a program gets right must fit them too.
    fn is_plain_to_see(self) -> bool;

    /// Whether a program with this fault may get the maze right.
    fn may_pass(self, maze: &Self::Maze) -> bool {
        !self.fails(maze)
    }

    /// What is wrong and what to look at. `alike` are the variants that fit as well, this one included.
    fn advice(self, alike: &[Self]) -> String;

    fn fails(self, maze: &Self::Maze) -> bool {
        !Self::is_right(maze, &self.reply(maze))
    }

    /// Whether this fault is a fair account of a wrong reply. One that is plain to see must be seen.
    fn explains(self, maze: &Self::Maze, reply: &Self::Reply) -> bool {
        self.shows_in(maze, reply) || !self.is_plain_to_see() && self.reply(maze) == *reply
    }

    /// The tiny mazes on which this variant shows its fault, smallest first. All are fair.
    fn catchers(self) -> impl Iterator<Item = Self::Maze> {
        small::grids().map(Self::Maze::from_grid).filter(move |maze| {
            let reply = self.reply(maze);
            !Self::is_right(maze, &reply) && self.explains(maze, &reply)
        })
    }
}
