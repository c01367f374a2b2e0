//! A small window on a maze, to draw in.

use std::ops::RangeInclusive;

use crate::maze::Location;
use crate::maze::grid::WALL;
use crate::results::Picture;

pub const MAX_ROWS: u32 = 15;
pub const MAX_COLS: u32 = 30;
/// A mark or step where none may be.
pub const MISPLACED: u8 = b'x';

#[derive(Clone)]
pub struct Canvas {
    top: i64,
    left: i64,
    rows: Vec<Vec<u8>>,
}

impl Canvas {
    /// Solid wall over as much of the box between two corners as fits, centred on `focus`.
    pub fn around(focus: Location, top_left: Location, bottom_right: Location) -> Self {
        let (top, height) = window(focus.row, top_left.row..=bottom_right.row, MAX_ROWS);
        let (left, width) = window(focus.col, top_left.col..=bottom_right.col, MAX_COLS);
        Self { top, left, rows: vec![vec![WALL; width]; height] }
    }

    pub fn shows(&self, at: Location) -> bool {
        self.position(at).is_some()
    }

    /// Does nothing outside the window.
    pub fn paint(&mut self, at: Location, cell: u8) {
        if let Some((row, col)) = self.position(at) {
            self.rows[row][col] = cell;
        }
    }

    /// A copy with every cell painted.
    pub fn painted(&self, cell_at: impl Fn(Location) -> u8) -> Self {
        let mut copy = self.clone();
        for (row, cells) in (self.top..).zip(&mut copy.rows) {
            for (col, cell) in (self.left..).zip(cells) {
                *cell = cell_at(Location::new(row as i32, col as i32));
            }
        }
        copy
    }

    /// This drawing of the right answer beside the program's, in a maze that `extent` spans.
    pub fn beside(self, actual: Option<Self>, fault: Option<Location>, extent: &[Location]) -> Picture {
        Picture {
            top: self.top,
            left: self.left,
            cropped: !extent.iter().all(|&at| self.shows(at)),
            fault: fault.and_then(|at| self.position(at)),
            actual: actual.map(Self::into_lines).unwrap_or_default(),
            expected: self.into_lines(),
        }
    }

    fn position(&self, at: Location) -> Option<(usize, usize)> {
        let row = usize::try_from(i64::from(at.row) - self.top).ok()?;
        let col = usize::try_from(i64::from(at.col) - self.left).ok()?;
        (col < self.rows.get(row)?.len()).then_some((row, col))
    }

    fn into_lines(self) -> Vec<String> {
        self.rows.into_iter().map(|row| row.into_iter().map(char::from).collect()).collect()
    }
}

/// The first coordinate and the length of a stretch of `span` around `focus`.
fn window(focus: i32, span: RangeInclusive<i32>, most: u32) -> (i64, usize) {
    let (first, last) = (i64::from(*span.start()), i64::from(*span.end()));
    let length = (last - first + 1).min(most.into());
    ((i64::from(focus) - length / 2).clamp(first, last + 1 - length), length as usize)
}
