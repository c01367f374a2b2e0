//! How each fault shows in a list of locations, whichever way its program turns at a fork.

use super::ListFault;
use super::catalogue::swapped;
use super::searches::{self, Printed};
use crate::maze::list::LocationSet;
use crate::maze::{ListMaze, Location, Order};

pub fn shows(fault: ListFault, maze: &ListMaze, reply: &[Location]) -> bool {
    let is_path = |path: &[Location]| is_route(maze, path, is_step);
    let (start, end) = (&[maze.start][..], &[maze.end][..]);
    match fault {
        _ if reply.is_empty() => false,
        ListFault::Reversed => reply.len() > 1 && is_path(&reply.iter().copied().rev().collect::<Vec<_>>()),
        ListFault::SwappedInOutput => {
            !is_path(reply) && is_path(&reply.iter().copied().map(swapped).collect::<Vec<_>>())
        }
        ListFault::StartLeftOut => is_path(&[start, reply].concat()),
        ListFault::EndLeftOut => is_path(&[reply, end].concat()),
        ListFault::BothEndsLeftOut => is_path(&[start, reply, end].concat()),
        ListFault::DeadEndsLeftIn(_) => has_dead_ends(maze, reply),
        ListFault::AllPushed(_, Printed::Stack) => !is_path(reply) && is_stack_of_siblings(maze, reply),
        ListFault::Shortest => is_path(reply) && reply.len() == searches::shortest(maze).len(),
        ListFault::DiagonalsLast | ListFault::DiagonalsClockwise => {
            !is_path(reply) && is_route(maze, reply, |from, to| is_step(from, to) || from.is_diagonal_to(to))
        }
        // Only the very same reply points to these.
        ListFault::NeighborOrder(_)
        | ListFault::SwappedInInput
        | ListFault::AllPushed(..)
        | ListFault::GivesUp
        | ListFault::StopsAtDeadEnd => false,
    }
}

fn is_step(from: Location, to: Location) -> bool {
    from.distance_to(to) == 1
}

/// Whether `route` leads from the start to the end over valid locations, none of them twice.
fn is_route(
    maze: &ListMaze,
    route: &[Location],
    mut may_follow: impl FnMut(Location, Location) -> bool,
) -> bool {
    if route.first() != Some(&maze.start) || route.last() != Some(&maze.end) {
        return false;
    }
    let mut unused = LocationSet::new(&maze.locations);
    route.iter().all(|&at| unused.remove(at)) && route.windows(2).all(|pair| may_follow(pair[0], pair[1]))
}

/// The right path in order, with side trips that each branch off something listed earlier.
fn has_dead_ends(maze: &ListMaze, reply: &[Location]) -> bool {
    let right = maze.solve().unwrap_or_default();
    let (valid, on_path) = (LocationSet::new(&maze.locations), LocationSet::new(&right));
    let mut listed = LocationSet::new([&maze.start]);
    let mut branches_off = |&at: &Location| {
        let mut around = Order::DFS.0.into_iter().filter_map(|direction| at.step(direction));
        let touches = listed.contains(at) || around.any(|next| listed.contains(next));
        listed.insert(at);
        touches && valid.contains(at)
    };
    let mut rest = reply.iter();
    reply.iter().all(&mut branches_off)
        && right.iter().all(|at| rest.any(|listed| listed == at))
        && reply.iter().any(|&at| !on_path.contains(at))
}

/// Runs of neighbours, each run around the last location of the one before.
fn is_stack_of_siblings(maze: &ListMaze, reply: &[Location]) -> bool {
    let mut parent = maze.start;
    is_route(maze, reply, |previous, next| {
        if is_step(previous, next) {
            parent = previous;
        }
        is_step(parent, next)
    })
}
