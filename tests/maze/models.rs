//! Slow, plain searches that share no code with the product, with switches for typical faults.

use std::collections::{HashMap, VecDeque};

use mazegrade::maze::{Grid, ListMaze, Location};

pub type Cell = (i64, i64);

pub const RIGHT_DOWN_LEFT_UP: [Cell; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
pub const WITH_DIAGONALS: [Cell; 8] = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];

pub fn cell(at: Location) -> Cell {
    (at.row.into(), at.col.into())
}

pub fn cells(path: &[Location]) -> Vec<Cell> {
    path.iter().copied().map(cell).collect()
}

pub fn around(at: Cell, moves: &[Cell]) -> Vec<Cell> {
    moves.iter().map(|(rows, cols)| (at.0 + rows, at.1 + cols)).collect()
}

pub fn list_neighbors(maze: &ListMaze, at: Cell, moves: &[Cell]) -> Vec<Cell> {
    around(at, moves)
        .into_iter()
        .filter(|&next| maze.locations.iter().any(|&valid| cell(valid) == next))
        .collect()
}

pub fn grid_cell(grid: &Grid, (row, col): Cell) -> Option<u8> {
    let (rows, cols) = (grid.rows() as i64, grid.cols() as i64);
    ((0..rows).contains(&row) && (0..cols).contains(&col)).then(|| grid.cells()[(row * cols + col) as usize])
}

pub fn grid_neighbors(grid: &Grid, at: Cell, moves: &[Cell]) -> Vec<Cell> {
    around(at, moves)
        .into_iter()
        .filter(|&next| grid_cell(grid, next).is_some_and(|cell| cell != b'#'))
        .collect()
}

pub struct Literal {
    /// Empty when there is none.
    pub path: Vec<Cell>,
    pub pushed: Vec<Cell>,
    pub steps: u64,
}

/// The assignment's algorithm, word for word.
pub fn literal(maze: &ListMaze, moves: &[Cell]) -> Literal {
    let valid = cells(&maze.locations);
    let mut stack = vec![(cell(maze.start), 0)];
    let (mut pushed, mut steps) = (vec![cell(maze.start)], 0);
    while let Some((top, next_move)) = stack.last_mut().filter(|(top, _)| *top != cell(maze.end)) {
        steps += 1;
        let Some((rows, cols)) = moves.get(*next_move) else {
            stack.pop();
            continue;
        };
        *next_move += 1;
        let next = (top.0 + rows, top.1 + cols);
        if valid.contains(&next) && stack.iter().all(|(on_stack, _)| *on_stack != next) {
            stack.push((next, 0));
            pushed.push(next);
        }
    }
    Literal { path: stack.into_iter().map(|(at, _)| at).collect(), pushed, steps }
}

/// Searches by adding all new neighbours to a list and taking the next cell from it with `take`.
/// Returns the path, which is empty when there is none, and every cell seen.
pub fn explore(
    (start, end): (Cell, Cell),
    neighbors: impl Fn(Cell) -> Vec<Cell>,
    take: fn(&mut VecDeque<Cell>) -> Option<Cell>,
) -> (Vec<Cell>, Vec<Cell>) {
    let mut parents = HashMap::from([(start, None)]);
    let mut waiting = VecDeque::from([start]);
    while let Some(at) = take(&mut waiting).filter(|&at| at != end) {
        for next in neighbors(at) {
            parents.entry(next).or_insert_with(|| {
                waiting.push_back(next);
                Some(at)
            });
        }
    }
    let last = parents.contains_key(&end).then_some(end);
    let mut path: Vec<Cell> = std::iter::successors(last, |at| parents[at]).collect();
    path.reverse();
    (path, parents.into_keys().collect())
}

/// Every path without a repeated cell that continues `so_far` to `end`.
pub fn all_paths(grid: &Grid, so_far: Vec<Cell>, end: Cell) -> Vec<Vec<Cell>> {
    let last = *so_far.last().unwrap();
    if last == end {
        return vec![so_far];
    }
    let onward =
        grid_neighbors(grid, last, &RIGHT_DOWN_LEFT_UP).into_iter().filter(|next| !so_far.contains(next));
    onward.flat_map(|next| all_paths(grid, [&so_far[..], &[next]].concat(), end)).collect()
}

pub fn inner(path: &[Cell]) -> &[Cell] {
    path.get(1..path.len().saturating_sub(1)).unwrap_or_default()
}

pub fn with_marks(grid: &Grid, marks: &[Cell]) -> Grid {
    let mut cells = grid.cells().to_vec();
    for &(row, col) in marks {
        cells[row as usize * grid.cols() + col as usize] = b'*';
    }
    Grid::new(grid.cols(), cells)
}

pub fn listed(path: &[Cell]) -> String {
    let message = if path.is_empty() { "No solution found\n" } else { "Solution found:\n" };
    path.iter().fold(message.to_owned(), |text, (row, col)| text + &format!("{row} {col}\n"))
}
