//! Breadth-first search, one level at a time.

use super::{FINISH, Grid, GridMaze, MARK, START, WALL};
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
    #[inline(always)]
    pub fn advance(&mut self) -> bool {
        match self.frontier[..] {
            [cell] => self.advance_from(cell),
            _ => self.spread(),
        }
    }

    /// In a corridor there is one cell a level, and branches are easy to predict.
    #[inline(always)]
    fn advance_from(&mut self, cell: usize) -> bool {
        let mut found = 0;
        for (way, offset) in (1..).zip(self.offsets) {
            let next = cell.wrapping_add_signed(offset);
            if self.states[next] == UNSEEN {
                self.states[next] = way;
                if found == 0 {
                    self.frontier[0] = next
                } else {
                    self.frontier.push(next)
                }
                found += 1;
            }
        }
        self.depth += usize::from(found > 0);
        found > 0
    }

    /// In a wide frontier they are not, so this has no branch on a cell's state.
    fn spread(&mut self) -> bool {
        self.spare.resize(4 * self.frontier.len(), 0);
        let (states, next_level) = (&mut self.states[..], &mut self.spare[..]);
        let mut found = 0;
        for &cell in &self.frontier {
            for (way, offset) in (1..).zip(self.offsets) {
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

    pub fn has_reached(&self, at: Location) -> bool {
        self.is_reached(self.index(at))
    }

    /// The path from the origin to a cell that was reached.
    pub fn path_to(&self, target: Location) -> Vec<Location> {
        let mut path = Vec::with_capacity(self.depth + 1);
        self.walk_back(target, |at| path.push(at));
        path.reverse();
        path
    }

    /// Visits the path from `target` to the origin.
    #[inline]
    fn walk_back(&self, target: Location, mut visit: impl FnMut(Location)) {
        let (mut at, mut index) = (target, self.index(target));
        visit(at);
        while let way @ 1..=4 = self.states[index] {
            let (rows, cols) = self.order.0[usize::from(way) - 1].offset();
            let offset = self.offsets[usize::from(way) - 1];
            // Along a straight stretch, the next cell's address does not wait for this one's state.
            while self.states[index] == way {
                (at, index) =
                    (Location::new(at.row - rows, at.col - cols), index.wrapping_add_signed(-offset));
                visit(at);
            }
        }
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

    /// The grid with that path marked. It spares the memory of listing the path.
    pub fn into_solved(self) -> Option<Grid> {
        let ((start, _), (mut flood, finish)) = self.ends().zip(self.flood(Order::BFS))?;
        flood.reach(finish)?;
        let mut grid = self.into_grid();
        flood.walk_back(finish, |at| grid[at] = MARK);
        (grid[start], grid[finish]) = (START, FINISH);
        Some(grid)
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
        // Until then it is zero, or this for a marked cell.
        const MARKED: u32 = 1 << 31;
        let mut scores = vec![0_u32; flood.states.len()];
        for (scores, row) in scores.chunks_mut(flood.stride).skip(1).zip(answer.cells().chunks(answer.cols()))
        {
            for (score, &cell) in scores.iter_mut().zip(row) {
                *score = MARKED * u32::from(cell == MARK);
            }
        }
        scores[flood.frontier[0]] = 1;
        while !flood.is_reached(target) {
            if !flood.advance() {
                return None;
            }
            // Neighbours are never on the same level, so those with a score are one step nearer.
            for &cell in &flood.frontier {
                let via = flood.offsets.map(|offset| scores[cell.wrapping_add_signed(-offset)] & !MARKED);
                let mut best = (via[usize::from(flood.states[cell]) - 1], flood.states[cell]);
                for (way, score) in (1..).zip(via) {
                    if score > best.0 {
                        best = (score, way);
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
