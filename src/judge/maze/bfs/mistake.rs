//! Checking that the marks are one shortest path, and saying why not.

use std::fmt;

use crate::maze::grid::{FINISH, Flood, MARK, OPEN, WALL};
use crate::maze::{Grid, GridMaze, Location, Order};
use crate::text::count;

/// What is wrong with a marked grid. `shortest` is the number of steps in a shortest path.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    /// A cell changed in some way other than from open to marked.
    Changed {
        at: Location,
        was: u8,
        now: u8,
    },
    /// There is a mark although there is no path.
    Needless {
        at: Location,
    },
    Unmarked {
        shortest: usize,
    },
    /// No mark is next to the start.
    Detached {
        start: Location,
    },
    /// The marks lead from the start only as far as `at`.
    Broken {
        at: Location,
        gap: Gap,
    },
    TooLong {
        steps: usize,
        shortest: usize,
    },
    /// The marks hold a path, and more.
    Surplus {
        marks: usize,
        shortest: usize,
    },
}

/// How a broken path seems to go on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    Diagonal,
    RowWrap,
    Unexplained,
}

impl Mistake {
    /// Checks `answer`, a grid of the maze's size. `shortest` is [`GridMaze::distance`].
    pub fn find(maze: &GridMaze, shortest: Option<usize>, answer: &Grid) -> Option<Self> {
        if let Some(at) = first_illegal_change(maze.grid(), answer) {
            return Some(Self::Changed { at, was: maze.grid()[at], now: answer[at] });
        }
        let Some(((start, finish), shortest)) = maze.ends().zip(shortest) else {
            return answer.find(MARK).next().map(|at| Self::Needless { at });
        };
        let marks = answer.count(MARK);
        let mut flood = Flood::new(answer, start, Order::BFS, |cell| (cell == MARK) | (cell == FINISH));
        Some(match flood.reach(finish) {
            // A path needs at least this many marks, so none is left over.
            Some(_) if marks + 1 == shortest => return None,
            Some(steps) if marks + 1 == steps => Self::TooLong { steps, shortest },
            Some(_) => Self::Surplus { marks, shortest },
            None if marks == 0 => Self::Unmarked { shortest },
            None => {
                let at = flood.frontier().next().unwrap_or(start);
                match gap(answer, &flood, at) {
                    Gap::Unexplained if at == start => Self::Detached { start },
                    gap => Self::Broken { at, gap },
                }
            }
        })
    }

    /// The cell to blame, when there is a single one.
    pub fn location(self) -> Option<Location> {
        match self {
            Self::Changed { at, .. } | Self::Needless { at } | Self::Broken { at, .. } => Some(at),
            Self::Detached { start } => Some(start),
            Self::Unmarked { .. } | Self::TooLong { .. } | Self::Surplus { .. } => None,
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place =
            self.location().map(|at| format!("row {}, column {}", at.row, at.col)).unwrap_or_default();
        match *self {
            Self::Changed { was: WALL, now: MARK, .. } => {
                write!(f, "your path goes through the wall at {place}")
            }
            Self::Changed { was, now: MARK, .. } => {
                write!(f, "you overwrote {} at {place}; mark only the cells between S and F", char::from(was))
            }
            Self::Changed { was, now, .. } => {
                write!(f, "you changed {place} from \"{}\" to \"{}\"", char::from(was), char::from(now))
            }
            Self::Needless { .. } => write!(f, "you marked {place}"),
            Self::Unmarked { shortest } => {
                write!(f, "you marked no path; the shortest has {}", count(shortest, "step"))
            }
            Self::Detached { .. } => write!(f, "none of your marks is next to S at {place}"),
            Self::Broken { gap: Gap::Diagonal, .. } => write!(f, "your path steps diagonally from {place}"),
            Self::Broken { gap: Gap::RowWrap, .. } => {
                write!(f, "your path wraps round the end of a row at {place}")
            }
            Self::Broken { gap: Gap::Unexplained, .. } => {
                write!(f, "your path breaks off at {place}, before F")
            }
            Self::TooLong { steps, shortest } => {
                write!(f, "your path has {steps} steps; the shortest has {shortest}")
            }
            Self::Surplus { marks, shortest } => {
                let (marked, steps) = (count(marks, "cell"), count(shortest, "step"));
                write!(
                    f,
                    "you marked {marked}; the shortest path has {steps} and needs {}",
                    count(shortest - 1, "mark")
                )
            }
        }
    }
}

#[inline]
pub(super) fn is_legal(was: u8, now: u8) -> bool {
    (was == now) | ((was == OPEN) & (now == MARK))
}

fn first_illegal_change(maze: &Grid, answer: &Grid) -> Option<Location> {
    // Whole blocks are checked without an early exit, which takes many bytes at a time.
    const BLOCK: usize = 4096;
    let mut blocks = maze.cells().chunks(BLOCK).zip(answer.cells().chunks(BLOCK));
    let block = blocks.position(|(was, now)| {
        !was.iter().zip(now).fold(true, |so_far, (&was, &now)| so_far & is_legal(was, now))
    })?;
    (block * BLOCK..)
        .find(|&index| !is_legal(maze.cells()[index], answer.cells()[index]))
        .map(|index| maze.location(index))
}

/// Looks for a mark, or the finish, one illegal step from where `flood` stopped.
fn gap(answer: &Grid, flood: &Flood, Location { row, col }: Location) -> Gap {
    // While marks are left, the path goes on through those, however near the finish happens to lie.
    let wanted = if answer.find(MARK).all(|mark| flood.has_reached(mark)) { FINISH } else { MARK };
    let goes_on = |row, col| {
        let next = Location::new(row, col);
        answer.get(next) == Some(wanted) && !flood.has_reached(next)
    };
    let last_col = answer.cols() as i32 - 1;
    if [(-1, -1), (-1, 1), (1, -1), (1, 1)].iter().any(|(rows, cols)| goes_on(row + rows, col + cols)) {
        Gap::Diagonal
    } else if col == last_col && goes_on(row + 1, 0) || col == 0 && goes_on(row - 1, last_col) {
        Gap::RowWrap
    } else {
        Gap::Unexplained
    }
}
