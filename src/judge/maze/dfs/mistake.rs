//! Saying where a path first goes wrong.

use super::ListedPath;
use crate::maze::{ListMaze, Location, Order};

/// Why `given` is not `expected`. Neither is empty.
pub fn explain(maze: &ListMaze, expected: &[Location], given: &ListedPath) -> String {
    let agreed = given.agreement(expected);
    let (start, end) = (maze.start, maze.end);
    let Some(&last) = expected[..agreed].last() else {
        return if given.locations.iter().rev().eq(expected) {
            format!("your path runs backward; print it from the start, {start}, to the end, {end}")
        } else {
            format!("your path begins at {}, but the start is {start}", given.locations[0])
        };
    };
    match (given.locations.get(agreed), expected.get(agreed), &given.leftover) {
        (None, _, Some(number)) => format!("after {last} you printed {number}, which is not a location"),
        (None, _, None) => format!("your path stops at {last}, but the end is {end}"),
        (Some(&next), _, _) if next == last => format!("your path lists {last} twice in a row"),
        (Some(next), None, _) => format!("your path goes on to {next} after reaching the end, {end}"),
        (Some(&next), Some(&wanted), _) => wrong_step(maze, &expected[..agreed], next, wanted),
    }
}

fn wrong_step(maze: &ListMaze, so_far: &[Location], next: Location, wanted: Location) -> String {
    let last = so_far[so_far.len() - 1];
    let right_way = last.direction_to(wanted).expect("a path moves between neighbours");
    match last.direction_to(next) {
        None if last.is_diagonal_to(next) => format!("your path steps diagonally from {last} to {next}"),
        None => format!("your path jumps from {last} to {next}, which is not next to it"),
        Some(way) if !maze.locations.contains(&next) => {
            format!("at {last} you went {way} to {next}, which is not a valid location")
        }
        Some(way) if so_far.contains(&next) => {
            format!("at {last} you went {way} to {next}, which is already on your path")
        }
        Some(way) if Order::DFS.tries_before(right_way, way) => {
            format!("at {last} you went {way}, but {right_way} is open and comes first")
        }
        Some(way) => format!("at {last} you went {way}, which is a dead end; the path goes {right_way}"),
    }
}
