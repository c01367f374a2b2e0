//! A maze of some shape, before it is put in either format.

use super::dice::Dice;
use super::terrain;
use crate::config::generate::Shape;
use crate::maze::grid::{FINISH, Flood, OPEN, START, WALL};
use crate::maze::{Grid, GridMaze, Location, Order};

pub struct Draft {
    /// Only open cells and walls.
    pub grid: Grid,
    pub start: Location,
    /// At least two steps from the start, or cut off from it.
    pub end: Location,
}

impl Draft {
    /// Returns `None` when the dice fall badly.
    pub fn new(shape: Shape, rows: usize, cols: usize, dice: &mut Dice) -> Option<Self> {
        let (mut grid, start) = match shape {
            Shape::Perfect => (terrain::corridors(rows, cols, dice), None),
            Shape::Looped | Shape::Blocked => (terrain::looped(rows, cols, dice), None),
            Shape::Open => (terrain::scattered(rows, cols, 8, dice), None),
            Shape::Sparse => (terrain::scattered(rows, cols, 33, dice), None),
            Shape::Spiral => {
                let (grid, mut corridor) = terrain::spiral(rows, cols, dice);
                if dice.percent(50) {
                    corridor.reverse();
                }
                (grid, dice.pick(&corridor[..corridor.len().div_ceil(16)]))
            }
        };
        let start = start.unwrap_or_else(|| grid.location(dice.below(rows * cols)));
        if grid[start] == WALL {
            return None;
        }

        let mut flood = Flood::new(&grid, start, Order::BFS, |cell| cell == OPEN);
        let mut levels: Vec<Vec<Location>> = Vec::new();
        while flood.advance() {
            levels.push(flood.frontier().collect());
        }
        // A start shut in a small pocket would waste the maze. A narrow strip has only pockets.
        let reached: usize = levels.iter().map(Vec::len).sum();
        if levels.len() < 2 || reached < (rows * cols).min(rows.min(cols).pow(2)) / 4 {
            return None;
        }
        let far = levels.len() - 1 - dice.below(levels.len() / 4);
        let end = dice.pick(&levels[far])?;
        if shape == Shape::Blocked {
            // Every path to the end crosses each nearer level.
            for &at in &levels[dice.below(far).max(dice.below(far))] {
                grid[at] = WALL;
            }
        }
        Some(Self { grid, start, end })
    }

    pub fn into_grid_maze(mut self) -> GridMaze {
        self.grid[self.start] = START;
        self.grid[self.end] = FINISH;
        GridMaze::new(self.grid)
    }
}
