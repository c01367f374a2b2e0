//! The variants of the breadth-first search.

use super::searches::{Moves, Takes, search};
use super::{advice, signs};
use crate::maze::faults::Variant;
use crate::maze::grid::{MARK, OPEN, WALL};
use crate::maze::{Grid, GridMaze, Location};

/// A marked maze as a program writes it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Marked {
    /// Rows and columns.
    pub header: Option<(usize, usize)>,
    pub grid: Grid,
}

impl Marked {
    pub fn of(grid: Grid) -> Self {
        Self { header: Some((grid.rows(), grid.cols())), grid }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GridFault {
    NotShortest,
    RowWrap,
    EdgeWrap,
    DiagonalSteps,
    ThroughWalls,
    StartOverwritten,
    FinishOverwritten,
    BothOverwritten,
    ExploredMarked,
    HeaderWrittenSwapped,
    HeaderReadSwapped,
    Transposed,
    HeaderLeftOut,
}

impl Variant for GridFault {
    type Maze = GridMaze;
    /// `None` for "no path".
    type Reply = Option<Marked>;

    fn all() -> Vec<Self> {
        vec![
            Self::NotShortest,
            Self::RowWrap,
            Self::EdgeWrap,
            Self::DiagonalSteps,
            Self::ThroughWalls,
            Self::StartOverwritten,
            Self::FinishOverwritten,
            Self::BothOverwritten,
            Self::ExploredMarked,
            Self::HeaderWrittenSwapped,
            Self::HeaderReadSwapped,
            Self::Transposed,
            Self::HeaderLeftOut,
        ]
    }

    fn kind(self) -> &'static str {
        match self {
            Self::NotShortest => "not-shortest",
            Self::RowWrap => "row-wrap",
            Self::EdgeWrap => "edge-wrap",
            Self::DiagonalSteps => "diagonal-steps",
            Self::ThroughWalls => "through-walls",
            Self::StartOverwritten | Self::FinishOverwritten | Self::BothOverwritten => {
                "endpoint-overwritten"
            }
            Self::ExploredMarked => "explored-marked",
            Self::HeaderWrittenSwapped | Self::HeaderReadSwapped | Self::Transposed => "rows-columns-swapped",
            Self::HeaderLeftOut => "header-left-out",
        }
    }

    fn describe(self) -> String {
        let does = match self {
            Self::NotShortest => "searches with a stack",
            Self::RowWrap => "wraps round the end of a row",
            Self::EdgeWrap => "steps off one edge and in at the opposite one",
            Self::DiagonalSteps => "steps diagonally",
            Self::ThroughWalls => "walks through walls",
            Self::StartOverwritten => "marks S",
            Self::FinishOverwritten => "marks F",
            Self::BothOverwritten => "marks S and F",
            Self::ExploredMarked => "marks every cell explored",
            Self::HeaderWrittenSwapped => "writes the columns before the rows in the header",
            Self::HeaderReadSwapped => "reads the columns before the rows in the header",
            Self::Transposed => "writes each column as a row",
            Self::HeaderLeftOut => "leaves out the header",
        };
        does.to_owned()
    }

    fn reply(self, maze: &GridMaze) -> Option<Marked> {
        let (grid, ends) = (maze.grid(), maze.ends()?);
        let (rows, cols) = (grid.rows(), grid.cols());
        let run = |moves, takes| search(grid, ends, moves, takes, |cell| cell != WALL);
        let marking = |cells: Vec<Location>| {
            let mut marked = grid.clone();
            marked.mark(&cells);
            Marked::of(marked)
        };
        let right = || maze.clone().into_solved();
        let overwriting = |ends: &[Location]| {
            let mut marked = right()?;
            ends.iter().for_each(|&end| marked[end] = MARK);
            Some(Marked::of(marked))
        };
        match self {
            Self::NotShortest => run(Moves::Straight, Takes::Newest).path.map(marking),
            Self::RowWrap => run(Moves::Wrapping, Takes::Oldest).path.map(marking),
            Self::EdgeWrap => run(Moves::RoundTheEdges, Takes::Oldest).path.map(marking),
            Self::DiagonalSteps => run(Moves::Diagonal, Takes::Oldest).path.map(marking),
            Self::ThroughWalls => {
                search(grid, ends, Moves::Straight, Takes::Oldest, |_| true).path.map(marking)
            }
            Self::StartOverwritten => overwriting(&[ends.0]),
            Self::FinishOverwritten => overwriting(&[ends.1]),
            Self::BothOverwritten => overwriting(&[ends.0, ends.1]),
            Self::ExploredMarked => {
                let search = run(Moves::Straight, Takes::Oldest);
                search.path.map(|_| marking(search.met))
            }
            Self::HeaderWrittenSwapped => Some(Marked { header: Some((cols, rows)), grid: right()? }),
            Self::HeaderReadSwapped => {
                Some(Marked::of(reshaped(&GridMaze::new(reshaped(grid, rows)).into_solved()?, cols)))
            }
            Self::Transposed => Some(Marked { header: Some((rows, cols)), grid: transposed(&right()?) }),
            Self::HeaderLeftOut => Some(Marked { header: None, grid: right()? }),
        }
    }

    fn is_right(maze: &GridMaze, reply: &Option<Marked>) -> bool {
        let size = (maze.grid().rows(), maze.grid().cols());
        match reply {
            Some(Marked { header, grid }) => {
                *header == Some(size) && is_rightly_marked(maze, &reshaped(grid, size.1))
            }
            None => maze.distance().is_none(),
        }
    }

    fn shows_in(self, maze: &GridMaze, reply: &Option<Marked>) -> bool {
        reply.as_ref().is_some_and(|marked| signs::shows(self, maze, marked))
    }

    fn is_plain_to_see(self) -> bool {
        matches!(
            self,
            Self::NotShortest
                | Self::RowWrap
                | Self::EdgeWrap
                | Self::DiagonalSteps
                | Self::ThroughWalls
                | Self::ExploredMarked
                | Self::HeaderLeftOut
        )
    }

    fn advice(self, _: &[Self]) -> String {
        advice::advice(self).to_owned()
    }
}

/// Whether `answer`, a grid of the maze's shape, marks a shortest path, or nothing if there is none.
pub(super) fn is_rightly_marked(maze: &GridMaze, answer: &Grid) -> bool {
    let Some((ends, distance)) = maze.ends().zip(maze.distance()) else { return answer == maze.grid() };
    only_adds_marks(maze.grid(), answer)
        && answer.count(MARK) + 1 == distance
        && search(answer, ends, Moves::Straight, Takes::Oldest, |cell| cell == MARK).path.is_some()
}

pub(super) fn only_adds_marks(maze: &Grid, answer: &Grid) -> bool {
    maze.cells().iter().zip(answer.cells()).all(|(&was, &now)| was == now || (was, now) == (OPEN, MARK))
}

/// The same cells in rows of another length.
pub(super) fn reshaped(grid: &Grid, cols: usize) -> Grid {
    Grid::new(cols, grid.cells().to_vec())
}

pub(super) fn transposed(grid: &Grid) -> Grid {
    let column = |col| grid.cells().iter().skip(col).step_by(grid.cols()).copied();
    Grid::new(grid.rows(), (0..grid.cols()).flat_map(column).collect())
}
