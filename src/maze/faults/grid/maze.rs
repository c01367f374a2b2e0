//! A grid as something to diagnose.

use std::ops::Range;

use super::catalogue::transposed;
use crate::maze::faults::{Feature, Maze, Outcome, shrink};
use crate::maze::grid::{FINISH, START, WALL};
use crate::maze::{Direction, Grid, GridMaze, Location, Order};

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

    fn cells(&self) -> usize {
        self.grid().cells().len()
    }

    fn outcome(&self) -> Outcome {
        self.ends().map_or(Outcome::MissingEnd, |_| Outcome::of(self.distance()))
    }

    fn must_go(&self, direction: Direction) -> bool {
        let Some((start, finish)) = self.ends() else { return false };
        let Some(shortest) = self.distance() else { return false };
        let mut unmet = self.grid().clone();
        let mut level = vec![start];
        for _ in 0..shortest {
            let others = |at: Location| {
                Order::BFS.0.into_iter().filter(|&way| way != direction).filter_map(move |way| at.step(way))
            };
            let mut enter =
                |at: Location| unmet.get(at).is_some() && std::mem::replace(&mut unmet[at], WALL) != WALL;
            level = level.into_iter().flat_map(others).filter(|&at| enter(at)).collect();
        }
        !level.contains(&finish)
    }

    fn features() -> Vec<Feature<Self>> {
        const EMPTY_QUEUE: &str =
            "Look at what happens once the queue is empty: there is nothing to trace back or mark.";
        const MIXED_UP: &str = "Look for a place that uses the number of rows where it needs the number of columns, or the reverse.";
        const THIN: &str = "Look at your bounds checks, and for code that assumes a second row or column.";
        let features: Vec<Feature<Self>> = vec![
            Feature::new(
                "fails-on-missing-end",
                "that lack S or F",
                "Check that you found both before you search.",
                |maze| maze.ends().is_none(),
            ),
            Feature::new("fails-on-no-path", "that have no path", EMPTY_QUEUE, |maze| {
                maze.outcome() == Outcome::NoPath
            }),
            Feature::new("fails-on-no-path", "that have no path or lack S or F", EMPTY_QUEUE, |maze| {
                maze.distance().is_none()
            }),
            Feature::new(
                "fails-on-adjacent-ends",
                "where S is next to F",
                "That is a path of one step, with nothing to mark.",
                |maze| maze.outcome() == Outcome::OneStep,
            ),
            Feature::new("fails-on-single-row", "of a single row", THIN, |maze| maze.grid().rows() == 1),
            Feature::new("fails-on-single-column", "of a single column", THIN, |maze| {
                maze.grid().cols() == 1
            }),
            Feature::new("fails-on-single-row", "of a single row or column", THIN, |maze| {
                maze.grid().rows().min(maze.grid().cols()) == 1
            }),
            Feature::new("fails-on-non-square", "that are not square", MIXED_UP, |maze| {
                maze.grid().rows() != maze.grid().cols()
            }),
            Feature::new("fails-on-non-square", "that are wider than they are tall", MIXED_UP, |maze| {
                maze.grid().rows() < maze.grid().cols()
            }),
            Feature::new("fails-on-non-square", "that are taller than they are wide", MIXED_UP, |maze| {
                maze.grid().rows() > maze.grid().cols()
            }),
            Feature::real_path(
                "Compare your output with the expected one: the fault may be in the search, in \
                 tracing the path back, or in writing it.",
            ),
        ];
        features.into_iter().chain(Feature::directions()).collect()
    }

    fn cuts(&self) -> impl Iterator<Item = Self> {
        let (grid, turned) = (self.grid(), transposed(self.grid()));
        let cuts =
            shrink::stretches([grid.rows(), grid.cols()]).filter_map(move |(which, cut)| match which {
                0 => without_rows(grid, cut),
                _ => without_rows(&turned, cut).map(|rest| transposed(&rest)),
            });
        cuts.map(Self::new)
    }
}

/// An end in those rows moves to the nearest row that stays. `None` if it lands on the other.
fn without_rows(grid: &Grid, rows: Range<usize>) -> Option<Grid> {
    let (cells, cols) = (grid.cells(), grid.cols());
    let mut rest = Grid::new(cols, [&cells[..rows.start * cols], &cells[rows.end * cols..]].concat());
    for end in [START, FINISH] {
        if let Some(at) = grid.find(end).find(|at| rows.contains(&(at.row as usize))) {
            let to = Location::new(rows.start.min(rest.rows() - 1) as i32, at.col);
            if matches!(std::mem::replace(&mut rest[to], end), START | FINISH) {
                return None;
            }
        }
    }
    Some(rest)
}
