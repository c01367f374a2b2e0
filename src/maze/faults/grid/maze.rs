//! A grid as something to diagnose.

use crate::maze::GridMaze;
use crate::maze::faults::Maze;

impl Maze for GridMaze {
    fn read(input: &[u8]) -> Option<Self> {
        Self::parse(input).ok()
    }

    fn text(&self) -> Vec<u8> {
        self.grid().to_text()
    }

    fn from_grid(grid: GridMaze) -> Self {
        grid
    }

    /// The search is linear.
    fn unfairness(&self) -> Option<String> {
        None
    }

    fn canonical(&self) -> Self {
        self.clone()
    }
}
