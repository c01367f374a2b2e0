//! Drawing two paths through a list of locations.

use super::ListedPath;
use crate::judge::maze::canvas::{Canvas, MAX_COLS, MAX_ROWS, MISPLACED};
use crate::maze::grid::{FINISH, MARK, OPEN, START};
use crate::maze::list::LocationSet;
use crate::maze::{ListMaze, Location};
use crate::results::Picture;

/// `expected` is empty when there is no path.
pub fn draw(maze: &ListMaze, expected: &[Location], given: &ListedPath) -> Picture {
    let agreed = given.agreement(expected);
    let focus = expected[..agreed].last().copied().unwrap_or(maze.start);
    let first_wrong = given.locations.get(agreed).copied();

    // Far-off locations would only add empty wall.
    let is_near =
        |at: &Location| at.row.abs_diff(focus.row) < MAX_ROWS && at.col.abs_diff(focus.col) < MAX_COLS;
    let near: Vec<Location> = maze.locations.iter().copied().filter(is_near).collect();
    let (mut low, mut high) = (focus, focus);
    for at in near.iter().copied().chain(first_wrong.filter(is_near)) {
        low = Location::new(low.row.min(at.row), low.col.min(at.col));
        high = Location::new(high.row.max(at.row), high.col.max(at.col));
    }
    let mut blank = Canvas::around(focus, low, high);
    near.iter().for_each(|&at| blank.paint(at, OPEN));

    let valid = LocationSet::new(&near);
    let with_path = |path: &[Location]| {
        let mut canvas = blank.clone();
        for (index, &at) in path.iter().enumerate().filter(|(_, at)| blank.shows(**at)) {
            let way = path.get(index + 1).and_then(|&next| at.direction_to(next));
            let step = way.map_or(MARK, |way| b">v<^"[way as usize]);
            canvas.paint(at, if valid.contains(at) { step } else { MISPLACED });
        }
        canvas.paint(maze.end, FINISH);
        canvas.paint(maze.start, START);
        canvas
    };
    let actual = (!given.locations.is_empty()).then(|| with_path(&given.locations));
    let fault = (actual.is_some() && given.locations != expected)
        .then(|| first_wrong.filter(|&at| blank.shows(at)).unwrap_or(focus));
    with_path(expected).beside(actual, fault, &maze.locations)
}
