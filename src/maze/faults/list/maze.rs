//! A list of locations as something to diagnose.

use std::ops::RangeInclusive;

use super::catalogue::swapped;
use crate::maze::faults::{Feature, Maze, Outcome, shrink};
use crate::maze::grid::WALL;
use crate::maze::list::LocationSet;
use crate::maze::{Direction, GridMaze, ListMaze, Location};

/// Coordinates this large are unlikely to fit a two-dimensional array.
const FAR: u32 = 100;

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

    fn cells(&self) -> usize {
        self.locations.len()
    }

    fn outcome(&self) -> Outcome {
        Outcome::of(self.solve().map(|path| path.len() - 1))
    }

    fn must_go(&self, direction: Direction) -> bool {
        let path = self.solve().unwrap_or_default();
        path.windows(2).any(|step| step[0].direction_to(step[1]) == Some(direction))
    }

    fn features() -> Vec<Feature<Self>> {
        const AS_INDEX: &str =
            "Look for a coordinate that is used as an index, or kept in a type too small for it.";
        const THIN: &str = "Look for code that assumes a neighbour on every side.";
        let features: Vec<Feature<Self>> = vec![
            Feature::new(
                "fails-on-no-path",
                "that have no path",
                "Look at what happens once the stack is empty.",
                |maze| maze.outcome() == Outcome::NoPath,
            ),
            Feature::new(
                "fails-on-start-is-end",
                "whose start is the end",
                "Test for the end before taking the first step; the path is that one location.",
                |maze| maze.start == maze.end,
            ),
            Feature::new(
                "fails-on-negative",
                "with negative coordinates",
                "Look for a coordinate that is unsigned, compared with 0 or used as an index.",
                |maze| maze.locations.iter().any(|at| at.row < 0 || at.col < 0),
            ),
            Feature::new("fails-on-far-coordinates", "with large coordinates", AS_INDEX, |maze| {
                maze.locations.iter().any(|at| at.row.unsigned_abs().max(at.col.unsigned_abs()) >= FAR)
            }),
            Feature::new(
                "fails-on-duplicates",
                "that list a location twice",
                "Read as many locations as the count says, repeats included.",
                |maze| {
                    let mut unseen = LocationSet::new(&maze.locations);
                    !maze.locations.iter().all(|&at| unseen.remove(at))
                },
            ),
            Feature::new("fails-on-single-row", "of a single row", THIN, |maze| {
                maze.locations.iter().all(|at| at.row == maze.start.row)
            }),
            Feature::new("fails-on-single-column", "of a single column", THIN, |maze| {
                maze.locations.iter().all(|at| at.col == maze.start.col)
            }),
            Feature::real_path(
                "Compare your output with the expected one: the fault may be in the search or in \
                 printing the stack.",
            ),
        ];
        features.into_iter().chain(Feature::directions()).collect()
    }

    fn cuts(&self) -> impl Iterator<Item = Self> {
        let distinct = |coordinate: fn(&Location) -> i32| {
            let mut values: Vec<i32> = self.locations.iter().map(coordinate).collect();
            values.sort_unstable();
            values.dedup();
            values
        };
        let (rows, cols) = (distinct(|at| at.row), distinct(|at| at.col));
        shrink::stretches([rows.len(), cols.len(), self.cells()]).filter_map(
            move |(which, cut)| match which {
                0 => self.without_rows(rows[cut.start]..=rows[cut.end - 1]),
                1 => Some(
                    self.moved(swapped).without_rows(cols[cut.start]..=cols[cut.end - 1])?.moved(swapped),
                ),
                _ => self.with_only([&self.locations[..cut.start], &self.locations[cut.end..]].concat()),
            },
        )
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

    /// Later rows move up to close the gap.
    fn without_rows(&self, rows: RangeInclusive<i32>) -> Option<Self> {
        let kept =
            self.with_only(self.locations.iter().copied().filter(|at| !rows.contains(&at.row)).collect())?;
        let closed = |at: Location| {
            Location::new(rows.start().wrapping_add(at.row.wrapping_sub(*rows.end())).wrapping_sub(1), at.col)
        };
        Some(kept.moved(|at| if at.row > *rows.end() { closed(at) } else { at }))
    }

    /// An end that is not kept moves to the nearest location that is.
    fn with_only(&self, locations: Vec<Location>) -> Option<Self> {
        let nearest = |to: Location| locations.iter().copied().min_by_key(|at| at.distance_to(to));
        Some(Self { start: nearest(self.start)?, end: nearest(self.end)?, locations })
    }
}
