//! The input format.

use bstr::ByteSlice;

use super::{FINISH, Grid, OPEN, START, WALL};
use crate::maze::scan::Scanner;
use crate::maze::{Location, ParseError, is_space};
use crate::text;

pub const FOUND: &str = "Path successfully found!";
pub const NO_PATH: &str = "No path could be found!";
pub const INVALID: &str = "Error occurred during search!";

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct GridMaze {
    grid: Grid,
    ends: Option<(Location, Location)>,
}

impl GridMaze {
    /// Takes a grid of `.` and `#` with at most one `S` and one `F`.
    pub fn new(grid: Grid) -> Self {
        let ends = grid.find(START).next().zip(grid.find(FINISH).next());
        Self { grid, ends }
    }

    pub fn parse(input: &[u8]) -> Result<Self, ParseError> {
        let input = text::decode(input);
        let mut scanner = Scanner::new(&input);
        let rows = scanner.count("the number of rows", |_| false)?;
        let cols = scanner.count("the number of columns", is_cell)?;
        let body = scanner.rest();
        let body_offset = scanner.offset;

        let mut cells = Vec::with_capacity(rows.saturating_mul(cols).min(body.len()));
        for line in body.lines_with_terminator() {
            let row = line.trim_ascii_end();
            // Without an early exit, this check takes many bytes at a time.
            if row.iter().fold(true, |so_far, &byte| so_far & is_cell(byte)) {
                cells.extend_from_slice(row);
            } else if let Some(stray) = row.iter().position(|&byte| !is_cell(byte) && !is_space(byte)) {
                scanner.offset += stray;
                let stray = text::visible(row[stray..].chars().take(1).collect::<String>());
                return Err(scanner.error(format!("\"{stray}\" is not a maze character; use . # S or F")));
            } else {
                cells.extend(row.iter().filter(|&&byte| is_cell(byte)));
            }
            scanner.offset += line.len();
        }

        if cells.len() != rows.saturating_mul(cols) {
            scanner.offset = body_offset + suspect_row(body, rows, cols);
            let size = format!("{} of {}", text::count(rows, "row"), text::count(cols, "cell"));
            let held = text::count(cells.len(), "cell");
            return Err(scanner.error(format!(
                "the header promises {size}, but the input holds {held} in all; correct the header or the rows"
            )));
        }
        for end in [START, FINISH] {
            if let Some(second) = memchr::memchr_iter(end, body).nth(1) {
                scanner.offset = body_offset + second;
                return Err(scanner.error(format!("this is a second {}; keep only one", char::from(end))));
            }
        }
        Ok(Self::new(Grid::new(cols, cells)))
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(super) fn into_grid(self) -> Grid {
        self.grid
    }

    /// The start and the finish, unless one is missing.
    pub fn ends(&self) -> Option<(Location, Location)> {
        self.ends
    }
}

#[inline]
fn is_cell(byte: u8) -> bool {
    (byte == OPEN) | (byte == WALL) | (byte == START) | (byte == FINISH)
}

/// The offset of the first row that is surplus or has the wrong length, or else of the last row.
fn suspect_row(body: &[u8], rows: usize, cols: usize) -> usize {
    let (mut offset, mut suspect, mut seen) = (0, 0, 0);
    for line in body.lines_with_terminator() {
        let width = line.iter().filter(|&&byte| is_cell(byte)).count();
        if width > 0 {
            (suspect, seen) = (offset, seen + 1);
            if width != cols || seen > rows {
                break;
            }
        }
        offset += line.len();
    }
    suspect
}
