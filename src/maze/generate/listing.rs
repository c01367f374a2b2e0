//! Turning a draft into a fair list of locations.

use std::ops::ControlFlow;

use super::dice::Dice;
use super::draft::Draft;
use crate::config::generate::Shape;
use crate::maze::grid::OPEN;
use crate::maze::list::{self, Event, LocationSet, Popped};
use crate::maze::{ListMaze, Location, Order};

/// Generated mazes use at most this fraction of the fair number of steps, which leaves slow
/// languages room under an ordinary time limit.
const HEADROOM: u64 = 10;

/// Returns `None` when the result would not be fair.
pub fn fair_list(draft: Draft, shape: Shape, dice: &mut Dice) -> Option<ListMaze> {
    let mut maze =
        ListMaze { locations: draft.grid.find(OPEN).collect(), start: draft.start, end: draft.end };
    if shape == Shape::Sparse {
        scatter(&mut maze, dice);
    }
    dice.shuffle(&mut maze.locations);
    let budget = list::step_limit(maze.locations.len()) / HEADROOM;
    if shape != Shape::Blocked && maze.literal_steps(budget).is_none() {
        maze.end = dice.pick_late(&met_within(&maze, budget))?;
    }
    let is_trivial = maze.start == maze.end || maze.start.direction_to(maze.end).is_some();
    (!is_trivial && maze.literal_steps(budget).is_some() && maze.check_fairness().is_ok()).then_some(maze)
}

/// The locations that the literal search meets in so many steps, in order. Each is a fair end.
fn met_within(maze: &ListMaze, budget: u64) -> Vec<Location> {
    let mut unmet = LocationSet::new(&maze.locations);
    let (mut met, mut steps) = (Vec::new(), 0);
    let _ = maze.search(Order::DFS, Popped::IsForgotten, |event| {
        match event {
            Event::Push(at) => met.extend(unmet.remove(at).then_some(at)),
            _ => steps += 1,
        }
        if steps > budget { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    met
}

/// Moves the maze far from the origin, and adds lone locations all over the allowed range.
fn scatter(maze: &mut ListMaze, dice: &mut Dice) {
    let reach = list::MAX_COORDINATE;
    let mut coordinate = |extent: i32| dice.below((2 * reach + 1 - extent) as usize) as i32 - reach;
    let rows = coordinate(maze.locations.iter().map(|at| at.row).max().unwrap_or(0));
    let cols = coordinate(maze.locations.iter().map(|at| at.col).max().unwrap_or(0));
    for at in maze.locations.iter_mut().chain([&mut maze.start, &mut maze.end]) {
        *at = Location::new(at.row + rows, at.col + cols);
    }
    for _ in 0..maze.locations.len().div_ceil(4) {
        maze.locations.push(Location::new(coordinate(0), coordinate(0)));
    }
}
