//! How each fault shows in a marked grid, however its program breaks ties.

use super::catalogue::{is_rightly_marked, only_adds_marks, reshaped, transposed};
use super::searches::{Moves, Takes, search};
use super::{GridFault, Marked};
use crate::maze::grid::{FINISH, Flood, MARK, OPEN, START, WALL};
use crate::maze::{Grid, GridMaze, Location, Order};

/// `marked` has the maze's shape.
pub fn shows(fault: GridFault, maze: &GridMaze, marked: &Marked) -> bool {
    let (grid, answer) = (maze.grid(), &marked.grid);
    let (rows, cols) = (grid.rows(), grid.cols());
    match (fault, maze.ends()) {
        (GridFault::HeaderLeftOut, _) => marked.header.is_none() && is_rightly_marked(maze, answer),
        (GridFault::HeaderWrittenSwapped, _) => {
            marked.header == Some((cols, rows)) && is_rightly_marked(maze, answer)
        }
        (GridFault::HeaderReadSwapped, _) => {
            rows != cols && is_rightly_marked(&GridMaze::new(reshaped(grid, rows)), &reshaped(answer, rows))
        }
        (GridFault::Transposed, _) => is_rightly_marked(maze, &transposed(&reshaped(answer, rows))),
        (_, Some(ends)) => answer.count(MARK) > 0 && Marks { maze, answer, ends }.show(fault),
        (_, None) => false,
    }
}

struct Marks<'a> {
    maze: &'a GridMaze,
    answer: &'a Grid,
    ends: (Location, Location),
}

impl Marks<'_> {
    fn show(&self, fault: GridFault) -> bool {
        let (start, finish) = self.ends;
        match fault {
            GridFault::StartOverwritten => self.are_right_but_for(&[(start, START)]),
            GridFault::FinishOverwritten => self.are_right_but_for(&[(finish, FINISH)]),
            GridFault::BothOverwritten => self.are_right_but_for(&[(start, START), (finish, FINISH)]),
            GridFault::ThroughWalls if self.cover_walls() => self.steps(Moves::Straight).is_some(),
            _ if !only_adds_marks(self.maze.grid(), self.answer) => false,
            GridFault::ThroughWalls => self.pass_under_walls(),
            GridFault::NotShortest => self.are_a_longer_path(),
            GridFault::RowWrap => self.need(Moves::Wrapping),
            GridFault::EdgeWrap => self.need(Moves::RoundTheEdges),
            GridFault::DiagonalSteps => self.need(Moves::Diagonal),
            GridFault::ExploredMarked => self.are_a_flood(),
            _ => false,
        }
    }

    /// The length of the shortest way from the start to the finish over marks.
    fn steps(&self, moves: Moves) -> Option<usize> {
        search(self.answer, self.ends, moves, Takes::Oldest, |cell| cell == MARK)
            .path
            .map(|path| path.len() - 1)
    }

    /// Whether the marks are one path, but only with these moves.
    fn need(&self, moves: Moves) -> bool {
        self.steps(Moves::Straight).is_none() && self.steps(moves) == Some(self.answer.count(MARK) + 1)
    }

    fn are_right_but_for(&self, ends: &[(Location, u8)]) -> bool {
        let mut restored = self.answer.clone();
        ends.iter().all(|&(at, cell)| std::mem::replace(&mut restored[at], cell) == MARK)
            && is_rightly_marked(self.maze, &restored)
    }

    fn cover_walls(&self) -> bool {
        self.answer.find(MARK).any(|at| self.maze.grid()[at] == WALL)
    }

    /// A program that marks only open cells leaves a direct path with gaps where the walls are.
    fn pass_under_walls(&self) -> bool {
        let (start, finish) = self.ends;
        let mut stops: Vec<Location> = self.answer.find(MARK).collect();
        stops.sort_by_key(|at| at.distance_to(start));
        let stops = [&[start], &stops[..], &[finish]].concat();
        let direct = start.distance_to(finish);
        let under = search(self.answer, self.ends, Moves::Straight, Takes::Oldest, |cell| cell != OPEN).path;
        stops.windows(2).map(|pair| pair[0].distance_to(pair[1])).sum::<u64>() == direct
            && under.is_some_and(|path| path.len() as u64 == direct + 1)
            && self.steps(Moves::Straight).is_none()
    }

    /// A winding path may touch itself, so this asks only what any path must satisfy: it joins the
    /// ends, has no loose end, and is longer than the shortest by an even number of steps.
    fn are_a_longer_path(&self) -> bool {
        let steps = self.answer.count(MARK) + 1;
        let is_passed_through = |at| {
            Moves::Straight
                .around(self.answer, at)
                .filter(|&next| !matches!(self.answer[next], OPEN | WALL))
                .count()
                >= 2
        };
        self.maze.distance().is_some_and(|shortest| steps > shortest && (steps - shortest).is_multiple_of(2))
            && self.steps(Moves::Straight).is_some()
            && self.answer.find(MARK).all(is_passed_through)
    }

    /// Whether there are too many marks, among them every cell that any search by levels takes from
    /// its queue before it can meet the finish.
    fn are_a_flood(&self) -> bool {
        let distance = self.maze.distance();
        let mut flood = Flood::new(self.maze.grid(), self.ends.0, Order::BFS, |cell| cell != WALL);
        let mut levels = 2..distance.unwrap_or(usize::MAX);
        while levels.next().is_some() && flood.advance() {
            if flood.frontier().any(|at| self.answer[at] != MARK) {
                return false;
            }
        }
        self.answer.count(MARK) >= distance.unwrap_or(0)
    }
}
