//! What the two kinds of maze, and their faults, have in common.

use super::small;
use crate::maze::GridMaze;

pub trait Maze: Clone + Send + Sync {
    fn read(input: &[u8]) -> Option<Self>;

    fn text(&self) -> Vec<u8>;

    /// The same walls and ends as `grid`, which has both ends.
    fn from_grid(grid: GridMaze) -> Self;

    /// Why a right program may be unable to finish this maze.
    fn unfairness(&self) -> Option<String>;

    /// The same for any two mazes that test the same thing.
    fn canonical(&self) -> Self;
}

/// A search with one fault.
pub trait Variant: Copy + PartialEq + Send + Sync + 'static {
    type Maze: Maze;
    /// An answer, without its wording.
    type Reply;

    fn all() -> Vec<Self>;

    /// The stable name of the fault, which several variants may share.
    fn kind(self) -> &'static str;

    /// What this variant does, as in "prints the path backward".
    fn describe(self) -> String;

    fn reply(self, maze: &Self::Maze) -> Self::Reply;

    fn is_right(maze: &Self::Maze, reply: &Self::Reply) -> bool;

    fn fails(self, maze: &Self::Maze) -> bool {
        !Self::is_right(maze, &self.reply(maze))
    }

    /// The tiny mazes that this variant gets wrong, smallest first. All are fair.
    fn catchers(self) -> impl Iterator<Item = Self::Maze> {
        small::grids().map(Self::Maze::from_grid).filter(move |maze| self.fails(maze))
    }
}
