//! Drawing a marked grid beside a right one.

use super::Mistake;
use super::mistake::is_legal;
use crate::judge::maze::canvas::{Canvas, MISPLACED};
use crate::maze::grid::{FINISH, MARK, OPEN, START};
use crate::maze::{Grid, GridMaze, Location};
use crate::results::Picture;

/// `expected` is the maze with `path` marked; `path` is empty when there is none.
pub fn draw(maze: &GridMaze, expected: &Grid, path: &[Location], answer: Option<&Grid>) -> Picture {
    let mistake = answer.and_then(|answer| Mistake::find(maze, path.len().checked_sub(1), answer));
    let fault = answer
        .zip(mistake)
        .and_then(|(answer, mistake)| mistake.location().or_else(|| first_departure(expected, path, answer)));
    let corners = [Location::new(0, 0), expected.location(expected.cells().len() - 1)];
    let focus =
        fault.or_else(|| expected.find(START).chain(expected.find(FINISH)).next()).unwrap_or(corners[0]);
    let canvas = Canvas::around(focus, corners[0], corners[1]);

    let actual = answer.map(|answer| {
        // Beside a whole shortest path, or where there is none, every other mark is one too many.
        let is_complete = path.iter().all(|&at| answer[at] != OPEN);
        canvas.painted(|at| {
            let is_surplus = is_complete && answer[at] != expected[at];
            if is_surplus || !is_legal(maze.grid()[at], answer[at]) { MISPLACED } else { answer[at] }
        })
    });
    canvas.painted(|at| expected[at]).beside(actual, fault, &corners)
}

/// Where the marks first leave `path`, going from the start.
fn first_departure(expected: &Grid, path: &[Location], answer: &Grid) -> Option<Location> {
    let is_off_path = |at: &Location| expected[*at] != MARK;
    let departure = |&at: &Location| match answer[at] {
        OPEN => Some(at),
        _ => answer.neighbors(at, MARK).find(is_off_path),
    };
    path.iter().find_map(departure).or_else(|| answer.find(MARK).find(is_off_path))
}
