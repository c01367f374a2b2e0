//! Every tiny maze.

use crate::maze::grid::{FINISH, OPEN, START, WALL};
use crate::maze::{Grid, GridMaze};

/// Rows and columns, by area.
const SHAPES: [(usize, usize); 8] = [(1, 3), (3, 1), (2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3)];

/// Smallest first, then those with the fewest walls. The ends are never neighbours, so that a path
/// has something to show.
pub fn grids() -> impl Iterator<Item = GridMaze> {
    SHAPES.into_iter().flat_map(|(rows, cols)| {
        let area = rows * cols;
        let mut patterns: Vec<u32> = (0..1 << area).collect();
        patterns.sort_by_key(|walls| walls.count_ones());
        patterns.into_iter().flat_map(move |walls| {
            let ends = (0..area).flat_map(move |start| (0..area).map(move |finish| (start, finish)));
            ends.filter_map(move |(start, finish)| {
                let is_wall = |index: usize| walls >> index & 1 == 1;
                let apart = (start / cols).abs_diff(finish / cols) + (start % cols).abs_diff(finish % cols);
                if is_wall(start) || is_wall(finish) || apart < 2 {
                    return None;
                }
                let mut cells: Vec<u8> =
                    (0..area).map(|index| if is_wall(index) { WALL } else { OPEN }).collect();
                (cells[start], cells[finish]) = (START, FINISH);
                Some(GridMaze::new(Grid::new(cols, cells)))
            })
        })
    })
}
