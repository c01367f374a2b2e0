//! Breadth-first search, one level at a time.

use super::{Grid, GridMaze, MARK, WALL};
use crate::maze::{Location, Order};

/// States of a cell. One that was reached holds its direction's place in the order, from 1 to 4.
const UNSEEN: u8 = 0;
const ORIGIN: u8 = 5;
const BLOCKED: u8 = 6;

/// A search in progress. It visits cells in the same order as one with a queue.
pub struct Flood {
    /// The grid with a blocked row above and below and a blocked column on the right, so that no
    /// step leaves it or wraps to another row.
    states: Vec<u8>,
    stride: usize,
    order: Order,
    /// What each direction of `order` adds to an index.
    offsets: [isize; 4],
    frontier: Vec<usize>,
    spare: Vec<usize>,
    depth: usize,
}

impl Flood {
    /// Starts at `origin`, to spread over the cells that `is_passable` accepts.
    pub fn new(grid: &Grid, origin: Location, order: Order, is_passable: impl Fn(u8) -> bool) -> Self {
        let stride = grid.cols() + 1;
        let mut states = Vec::with_capacity((grid.rows() + 2) * stride);
        states.resize(stride, BLOCKED);
        for row in grid.cells().chunks(grid.cols()) {
            states.extend(row.iter().map(|&cell| if is_passable(cell) { UNSEEN } else { BLOCKED }));
            states.push(BLOCKED);
        }
        states.resize(states.len() + stride, BLOCKED);
        let offsets = order.0.map(|direction| {
            let (rows, cols) = direction.offset();
            rows as isize * stride as isize + cols as isize
        });
        let mut flood =
            Self { states, stride, order, offsets, frontier: Vec::new(), spare: Vec::new(), depth: 0 };
        let origin = flood.index(origin);
        flood.states[origin] = ORIGIN;
        flood.frontier.push(origin);
        flood
    }

    /// Moves one step further out. Returns `false`, and stays, if there is nowhere to go.
    #[inline]
    pub fn advance(&mut self) -> bool {
        self.spare.resize(4 * self.frontier.len(), 0);
        let (states, next_level) = (&mut self.states[..], &mut self.spare[..]);
        let mut found = 0;
        for &cell in &self.frontier {
            for (way, offset) in (1..).zip(self.offsets) {
                // No branch on the state: in a maze the processor could not predict it.
                let next = cell.wrapping_add_signed(offset);
                let is_new = states[next] == UNSEEN;
                states[next] |= way * u8::from(is_new);
                next_level[found] = next;
                found += usize::from(is_new);
            }
        }
        if found > 0 {
            self.spare.truncate(found);
            std::mem::swap(&mut self.frontier, &mut self.spare);
            self.depth += 1;
        }
        found > 0
    }

    /// Advances until `target` is reached and returns its distance, or until the search is exhausted.
    pub fn reach(&mut self, target: Location) -> Option<usize> {
        let target = self.index(target);
        while !self.is_reached(target) {
            if !self.advance() {
                return None;
            }
        }
        Some(self.depth)
    }

    /// The cells that were reached last, all at the same distance.
    pub fn frontier(&self) -> impl Iterator<Item = Location> {
        self.frontier.iter().map(|&index| self.location(index))
    }

    /// The path from the origin to a cell that was reached.
    pub fn path_to(&self, target: Location) -> Vec<Location> {
        let mut path = Vec::with_capacity(self.depth + 1);
        let mut at = target;
        path.push(at);
        while let Some(direction) = self.order.0.get(usize::from(self.states[self.index(at)]) - 1) {
            let (rows, cols) = direction.offset();
            at = Location::new(at.row - rows, at.col - cols);
            path.push(at);
        }
        path.reverse();
        path
    }

    fn is_reached(&self, index: usize) -> bool {
        !matches!(self.states[index], UNSEEN | BLOCKED)
    }

    fn index(&self, at: Location) -> usize {
        (at.row as usize + 1) * self.stride + at.col as usize
    }

    fn location(&self, index: usize) -> Location {
        Location::new((index / self.stride - 1) as i32, (index % self.stride) as i32)
    }
}

impl GridMaze {
    /// The reference solver's path, from `S` to `F`.
    pub fn solve(&self) -> Option<Vec<Location>> {
        self.shortest_path(Order::BFS)
    }

    /// The shortest path found by trying neighbours in `order`.
    pub fn shortest_path(&self, order: Order) -> Option<Vec<Location>> {
        let (mut flood, finish) = self.flood(order)?;
        flood.reach(finish).map(|_| flood.path_to(finish))
    }

    /// The number of steps in a shortest path.
    pub fn distance(&self) -> Option<usize> {
        let (mut flood, finish) = self.flood(Order::BFS)?;
        flood.reach(finish)
    }

    /// The shortest path that shares the most cells with the marks in `answer`, a grid of this size.
    pub fn closest_shortest_path(&self, answer: &Grid) -> Option<Vec<Location>> {
        let (mut flood, finish) = self.flood(Order::BFS)?;
        let target = flood.index(finish);
        // For a cell of a finished level: one more than the most marks on a shortest path to it.
        // Until then the top bit says that the cell is marked.
        const MARKED: u32 = 1 << 31;
        let mut scores = vec![0_u32; flood.states.len()];
        for mark in answer.find(MARK) {
            scores[flood.index(mark)] = MARKED;
        }
        scores[flood.frontier[0]] = 1;
        while !flood.is_reached(target) {
            if !flood.advance() {
                return None;
            }
            // Neighbours are never on the same level, so those with a score are one step nearer.
            for &cell in &flood.frontier {
                let score_via = |way: u8| {
                    let score = scores[cell.wrapping_add_signed(-flood.offsets[usize::from(way) - 1])];
                    if score == MARKED { 0 } else { score }
                };
                let mut best = (score_via(flood.states[cell]), flood.states[cell]);
                for way in 1..=4 {
                    if score_via(way) > best.0 {
                        best = (score_via(way), way);
                    }
                }
                scores[cell] = best.0 + u32::from(scores[cell] == MARKED);
                flood.states[cell] = best.1;
            }
        }
        Some(flood.path_to(finish))
    }

    fn flood(&self, order: Order) -> Option<(Flood, Location)> {
        let (start, finish) = self.ends()?;
        Some((Flood::new(self.grid(), start, order, |cell| cell != WALL), finish))
    }
}
