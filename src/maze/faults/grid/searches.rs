//! A plain search whose steps and queue can be changed.

use std::collections::VecDeque;

use crate::maze::{Grid, Location, Order};

/// The steps that a search takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Moves {
    Straight,
    /// Also from the end of a row to the start of the next, and back.
    Wrapping,
    /// Also off any edge and in at the opposite one.
    RoundTheEdges,
    Diagonal,
}

impl Moves {
    pub fn around(self, grid: &Grid, at: Location) -> impl Iterator<Item = Location> {
        let corners: &[(i32, i32)] =
            if self == Self::Diagonal { &[(-1, -1), (-1, 1), (1, -1), (1, 1)] } else { &[] };
        let offsets =
            Order::BFS.0.into_iter().map(|direction| direction.offset()).chain(corners.iter().copied());
        let (height, width) = (grid.rows() as i32, grid.cols() as i32);
        let step = move |(rows, cols): (i32, i32)| match (at.row + rows, at.col + cols) {
            (row, col) if self == Self::Wrapping => {
                Location::new(row + col.div_euclid(width), col.rem_euclid(width))
            }
            (row, col) if self == Self::RoundTheEdges => {
                Location::new(row.rem_euclid(height), col.rem_euclid(width))
            }
            (row, col) => Location::new(row, col),
        };
        offsets.map(step).filter(|&next| grid.get(next).is_some())
    }
}

/// Which waiting cell a search takes next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    Oldest,
    Newest,
}

pub struct Search {
    /// In the order met.
    pub met: Vec<Location>,
    /// From the start to the finish.
    pub path: Option<Vec<Location>>,
}

pub fn search(
    grid: &Grid,
    (start, finish): (Location, Location),
    moves: Moves,
    takes: Takes,
    is_passable: impl Fn(u8) -> bool,
) -> Search {
    let index = |at: Location| at.row as usize * grid.cols() + at.col as usize;
    let mut parents = vec![None; grid.cells().len()];
    let (mut waiting, mut met) = (VecDeque::from([start]), vec![start]);
    while let Some(from) = if takes == Takes::Oldest { waiting.pop_front() } else { waiting.pop_back() } {
        for next in moves.around(grid, from) {
            if next == start || parents[index(next)].is_some() || next != finish && !is_passable(grid[next]) {
                continue;
            }
            parents[index(next)] = Some(from);
            met.push(next);
            waiting.push_back(next);
            if next == finish {
                let mut path: Vec<Location> =
                    std::iter::successors(Some(next), |&at| parents[index(at)]).collect();
                path.reverse();
                return Search { met, path: Some(path) };
            }
        }
    }
    Search { met, path: None }
}
