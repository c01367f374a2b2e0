//! Finding a marked maze in whatever a program wrote.

use crate::judge::maze::layout;
use crate::judge::maze::wording::Prose;
use crate::maze::grid::{FINISH, MARK, OPEN, START, WALL};
use crate::maze::{Grid, is_space};

/// An output, sorted into its header, its cells and everything else.
#[derive(Debug, Clone, Default)]
pub struct MarkedMaze {
    /// The two numbers before the cells.
    pub header: Option<(usize, usize)>,
    /// The cells, if there are as many as in the maze.
    pub grid: Option<Grid>,
    pub cell_count: usize,
    pub(super) prose: Prose,
}

impl MarkedMaze {
    /// Reads an answer to `maze`. As in the input, whitespace between cells means nothing.
    pub fn read(output: &str, maze: &Grid) -> Self {
        let size = maze.cells().len();
        let mut read = Self::default();
        let mut cells = Vec::with_capacity(size.min(output.len()));
        let mut rest = output;
        if let Some((header, after)) = split_header(output) {
            (read.header, rest) = (Some(header), after);
        }
        for line in layout::lines(rest) {
            // Without an early exit, this check takes many bytes at a time.
            if line.bytes().fold(true, |so_far, byte| so_far & is_cell(byte)) {
                read.cell_count += line.len();
                cells.extend_from_slice(&line.as_bytes()[..line.len().min(size - cells.len())]);
            } else if line.bytes().all(|byte| is_cell(byte) || is_space(byte)) {
                let spaced = line.bytes().filter(|&byte| is_cell(byte));
                read.cell_count += spaced.clone().count();
                cells.extend(spaced.take(size - cells.len()));
            } else if let (None, 0, Some((header, ""))) = (read.header, read.cell_count, split_header(line)) {
                read.header = Some(header);
            } else {
                read.prose.push(line);
            }
        }
        read.grid = (read.cell_count == size).then(|| Grid::new(maze.cols(), cells));
        read
    }

    /// The output without the differences that don't matter.
    pub(super) fn tidied(&self, output: &str, message: &str) -> Vec<u8> {
        let mut tidy = Vec::new();
        let push = |line: &str| {
            let is_message = layout::same_but_for_spacing(line, message);
            layout::push_line(&mut tidy, if is_message { message } else { line });
        };
        let Some(grid) = &self.grid else {
            layout::lines(output).for_each(push);
            return tidy;
        };
        self.prose.text().lines().for_each(push);
        if let Some((rows, cols)) = self.header {
            layout::push_line(&mut tidy, format!("{rows} {cols}"));
        }
        grid.cells().chunks(grid.cols()).for_each(|row| layout::push_line(&mut tidy, row));
        tidy
    }
}

#[inline]
fn is_cell(byte: u8) -> bool {
    (byte == OPEN) | (byte == WALL) | (byte == START) | (byte == FINISH) | (byte == MARK)
}

/// The two numbers that `text` begins with, and what follows them.
fn split_header(text: &str) -> Option<((usize, usize), &str)> {
    fn split_number(text: &str) -> Option<(usize, &str)> {
        let text = text.trim_ascii_start();
        let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        Some((digits.parse().ok()?, rest))
    }
    let (rows, rest) = split_number(text)?;
    let (cols, rest) = split_number(rest)?;
    Some(((rows, cols), rest))
}
