//! Searches that differ from the right one by more than their order. "No path" is an empty list.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use crate::maze::list::{Event, LocationSet, Popped};
use crate::maze::{ListMaze, Location, Order};

type Steps = [(i32, i32); 8];

pub const DIAGONALS_LAST: Steps = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];
pub const CLOCKWISE: Steps = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// How dead ends show in an answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trail {
    /// Each location once, on the way in.
    Visits,
    /// On the way out too.
    Moves,
}

/// What a search that pushes every neighbour gives as its path.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Printed {
    Path,
    Stack,
    Visits,
}

pub fn with_dead_ends(maze: &ListMaze, trail: Trail) -> Vec<Location> {
    let (mut printed, mut stack) = (Vec::new(), Vec::new());
    let outcome = maze.search(Order::DFS, Popped::StaysMarked, |event| {
        match event {
            Event::Push(at) => {
                stack.push(at);
                printed.push(at);
            }
            Event::Pop(_) => {
                stack.pop();
                printed.extend(stack.last().filter(|_| trail == Trail::Moves));
            }
            Event::Probe { .. } => {}
        }
        ControlFlow::<()>::Continue(())
    });
    outcome.continue_value().flatten().map(|_| printed).unwrap_or_default()
}

/// The walk to the end, or to where the right search first turns back.
pub fn to_first_dead_end(maze: &ListMaze) -> Vec<Location> {
    let mut walk = Vec::new();
    let _ = maze.search(Order::DFS, Popped::StaysMarked, |event| {
        match event {
            Event::Push(at) => walk.push(at),
            Event::Pop(_) => return ControlFlow::Break(()),
            Event::Probe { .. } => {}
        }
        ControlFlow::Continue(())
    });
    walk
}

pub fn all_pushed(maze: &ListMaze, order: Order, printed: Printed) -> Vec<Location> {
    let mut tree = Tree::new(maze);
    let (mut stack, mut visits) = (vec![maze.start], Vec::new());
    while let Some(&top) = stack.last() {
        visits.push(top);
        if top == maze.end {
            return match printed {
                Printed::Path => tree.path_to(top),
                Printed::Stack => stack,
                Printed::Visits => visits,
            };
        }
        let height = stack.len();
        stack.extend(tree.grow(top, order));
        // A program that prints its stack keeps a location there until it has nothing new to push.
        if printed != Printed::Stack || stack.len() == height {
            stack.remove(height - 1);
        }
    }
    Vec::new()
}

pub fn shortest(maze: &ListMaze) -> Vec<Location> {
    let mut tree = Tree::new(maze);
    let mut queue = VecDeque::from([maze.start]);
    while let Some(front) = queue.pop_front() {
        if front == maze.end {
            return tree.path_to(front);
        }
        queue.extend(tree.grow(front, Order::DFS));
    }
    Vec::new()
}

pub fn with_diagonals(maze: &ListMaze, steps: Steps) -> Vec<Location> {
    let mut free = LocationSet::new(&maze.locations);
    free.remove(maze.start);
    let mut stack = vec![maze.start];
    while let Some(&top) = stack.last().filter(|&&top| top != maze.end) {
        let step = |&(rows, cols): &(i32, i32)| {
            Some(Location::new(top.row.checked_add(rows)?, top.col.checked_add(cols)?))
        };
        match steps.iter().filter_map(step).find(|&next| free.remove(next)) {
            Some(next) => stack.push(next),
            None => stack.truncate(stack.len() - 1),
        }
    }
    stack
}

/// The locations met so far, each with the one that it was met from.
struct Tree {
    free: LocationSet,
    parents: FxHashMap<Location, Location>,
}

impl Tree {
    fn new(maze: &ListMaze) -> Self {
        let mut free = LocationSet::new(&maze.locations);
        free.remove(maze.start);
        Self { free, parents: FxHashMap::default() }
    }

    /// Meets the new neighbours of `from`.
    fn grow(&mut self, from: Location, order: Order) -> impl Iterator<Item = Location> {
        let around = order.0.into_iter().filter_map(move |direction| from.step(direction));
        around.filter(move |&next| self.free.remove(next) && self.parents.insert(next, from).is_none())
    }

    fn path_to(&self, end: Location) -> Vec<Location> {
        let mut path: Vec<Location> =
            std::iter::successors(Some(end), |at| self.parents.get(at).copied()).collect();
        path.reverse();
        path
    }
}
