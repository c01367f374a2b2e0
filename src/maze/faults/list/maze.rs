//! A list of locations as something to diagnose.

use crate::maze::faults::Maze;
use crate::maze::grid::WALL;
use crate::maze::{GridMaze, ListMaze, Location};

impl Maze for ListMaze {
    fn read(input: &[u8]) -> Option<Self> {
        Self::parse(input).ok()
    }

    fn text(&self) -> Vec<u8> {
        self.to_text()
    }

    fn from_grid(maze: GridMaze) -> Self {
        let (grid, (start, end)) = (maze.grid(), maze.ends().expect("the grid has both ends"));
        let everywhere = (0..grid.cells().len()).map(|index| grid.location(index));
        Self { locations: everywhere.filter(|&at| grid[at] != WALL).collect(), start, end }
    }

    fn unfairness(&self) -> Option<String> {
        self.check_fairness().err().map(|unfair| unfair.to_string())
    }

    /// Where a maze lies and what it repeats are things to test, so only the order goes.
    fn canonical(&self) -> Self {
        let mut sorted = self.clone();
        sorted.locations.sort_unstable();
        sorted
    }
}

impl ListMaze {
    pub(super) fn moved(&self, to: impl Fn(Location) -> Location) -> Self {
        Self {
            locations: self.locations.iter().copied().map(&to).collect(),
            start: to(self.start),
            end: to(self.end),
        }
    }
}
