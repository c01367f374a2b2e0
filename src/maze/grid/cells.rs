//! A rectangle of characters: a maze, or an answer to one.

use std::io::{self, Write};
use std::ops::{Index, IndexMut};

use crate::maze::{Location, Order};

pub const OPEN: u8 = b'.';
pub const WALL: u8 = b'#';
pub const START: u8 = b'S';
pub const FINISH: u8 = b'F';
pub const MARK: u8 = b'*';

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    cols: usize,
    cells: Vec<u8>,
}

impl Grid {
    /// Takes the cells row by row. They must fill at least one row, and no row in part.
    pub fn new(cols: usize, cells: Vec<u8>) -> Self {
        assert!(!cells.is_empty() && cells.len().is_multiple_of(cols), "the cells must form a rectangle");
        Self { cols, cells }
    }

    pub fn rows(&self) -> usize {
        self.cells.len() / self.cols
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Row by row.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The location of an index into [`Grid::cells`].
    pub fn location(&self, index: usize) -> Location {
        Location::new((index / self.cols) as i32, (index % self.cols) as i32)
    }

    /// The cell there, or `None` outside the grid.
    #[inline]
    pub fn get(&self, at: Location) -> Option<u8> {
        self.index_of(at).map(|index| self.cells[index])
    }

    /// Every location that holds `cell`, row by row.
    pub fn find(&self, cell: u8) -> impl Iterator<Item = Location> {
        memchr::memchr_iter(cell, &self.cells).map(|index| self.location(index))
    }

    pub fn count(&self, cell: u8) -> usize {
        memchr::memchr_iter(cell, &self.cells).count()
    }

    /// The neighbours of `at` that hold `cell`.
    pub fn neighbors(&self, at: Location, cell: u8) -> impl Iterator<Item = Location> {
        let around = Order::BFS.0.into_iter().filter_map(move |direction| at.step(direction));
        around.filter(move |&next| self.get(next) == Some(cell))
    }

    /// Marks all of a path but its two ends.
    pub fn mark(&mut self, path: &[Location]) {
        for &at in path.iter().skip(1).rev().skip(1) {
            self[at] = MARK;
        }
    }

    /// Writes the header and the rows.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{} {}", self.rows(), self.cols)?;
        self.cells
            .chunks(self.cols)
            .try_for_each(|row| out.write_all(row).and_then(|()| out.write_all(b"\n")))
    }

    pub fn to_text(&self) -> Vec<u8> {
        let mut text = Vec::new();
        self.write(&mut text).expect("writing to memory cannot fail");
        text
    }

    #[inline]
    fn index_of(&self, at: Location) -> Option<usize> {
        let (row, col) = (usize::try_from(at.row).ok()?, usize::try_from(at.col).ok()?);
        let index = row.checked_mul(self.cols)?.checked_add(col)?;
        (col < self.cols && index < self.cells.len()).then_some(index)
    }
}

impl Index<Location> for Grid {
    type Output = u8;

    #[inline]
    fn index(&self, at: Location) -> &u8 {
        &self.cells[self.index_of(at).expect("the location must be in the grid")]
    }
}

impl IndexMut<Location> for Grid {
    #[inline]
    fn index_mut(&mut self, at: Location) -> &mut u8 {
        let index = self.index_of(at).expect("the location must be in the grid");
        &mut self.cells[index]
    }
}
