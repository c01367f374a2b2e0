//! Walls and open cells, without a start or a finish.

use super::dice::Dice;
use crate::maze::grid::{OPEN, WALL};
use crate::maze::{Grid, Location, Order};

/// Branching corridors without loops: a cell is dug only while it touches just one open cell.
pub fn corridors(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    let mut grid = Grid::new(cols, vec![WALL; rows * cols]);
    let first = grid.location(dice.below(rows * cols));
    grid[first] = OPEN;
    let mut trail = vec![first];
    let mut choices = Vec::new();
    while let Some(&at) = trail.last() {
        choices.clear();
        choices.extend(grid.neighbors(at, WALL).filter(|&next| grid.neighbors(next, OPEN).count() == 1));
        match dice.pick(&choices) {
            Some(next) => {
                grid[next] = OPEN;
                trail.push(next);
            }
            None => drop(trail.pop()),
        }
    }
    grid
}

/// Corridors in which a tenth of the walls between open cells are gone, and at least one.
pub fn looped(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    let mut grid = corridors(rows, cols, dice);
    let mut walls: Vec<Location> =
        grid.find(WALL).filter(|&at| grid.neighbors(at, OPEN).count() > 1).collect();
    dice.shuffle(&mut walls);
    for &at in &walls[..walls.len().div_ceil(10)] {
        grid[at] = OPEN;
    }
    grid
}

pub fn scattered(rows: usize, cols: usize, wall_percent: usize, dice: &mut Dice) -> Grid {
    Grid::new(cols, (0..rows * cols).map(|_| if dice.percent(wall_percent) { WALL } else { OPEN }).collect())
}

/// One corridor that winds inward from a corner, either way round. Also returns its cells in order.
pub fn spiral(rows: usize, cols: usize, dice: &mut Dice) -> (Grid, Vec<Location>) {
    let mut grid = Grid::new(cols, vec![WALL; rows * cols]);
    let (last_row, last_col) = (rows as i32 - 1, cols as i32 - 1);
    let mut ways = Order::DFS.0;
    let corner = dice.below(4);
    let (row, col) = [(0, 0), (0, last_col), (last_row, last_col), (last_row, 0)][corner];
    ways.rotate_left(corner);
    if dice.percent(50) {
        ways.swap(0, 1);
        ways.swap(2, 3);
    }
    let mut at = Location::new(row, col);
    grid[at] = OPEN;
    let mut corridor = vec![at];
    for (leg, way) in ways.into_iter().cycle().enumerate() {
        let before = corridor.len();
        while let Some(next) = at.step(way)
            && grid.get(next) == Some(WALL)
            && grid.neighbors(next, OPEN).count() == 1
        {
            at = next;
            grid[at] = OPEN;
            corridor.push(at);
        }
        // In a single row or column the first leg may have no room.
        if corridor.len() == before && leg > 0 {
            break;
        }
    }
    (grid, corridor)
}
