//! The variants of the depth-first search.

use super::searches::{self, Printed, Trail};
use super::{advice, signs};
use crate::maze::faults::Variant;
use crate::maze::{ListMaze, Location, Order};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ListFault {
    NeighborOrder(Order),
    Reversed,
    SwappedInOutput,
    SwappedInInput,
    StartLeftOut,
    EndLeftOut,
    BothEndsLeftOut,
    DeadEndsLeftIn(Trail),
    /// The neighbours are pushed in this order, so the last is tried first.
    AllPushed(Order, Printed),
    Shortest,
    GivesUp,
    StopsAtDeadEnd,
    DiagonalsLast,
    DiagonalsClockwise,
}

impl Variant for ListFault {
    type Maze = ListMaze;
    /// Empty for "no path".
    type Reply = Vec<Location>;

    fn all() -> Vec<Self> {
        let mut backward = Order::DFS;
        backward.0.reverse();
        let mut all: Vec<Self> = Order::all().skip(1).map(Self::NeighborOrder).collect();
        all.extend([Self::Reversed, Self::SwappedInOutput, Self::SwappedInInput]);
        all.extend([Self::StartLeftOut, Self::EndLeftOut, Self::BothEndsLeftOut]);
        all.extend([Trail::Visits, Trail::Moves].map(Self::DeadEndsLeftIn));
        for printed in [Printed::Path, Printed::Stack, Printed::Visits] {
            all.extend([Order::DFS, backward].map(|order| Self::AllPushed(order, printed)));
        }
        all.extend([Self::Shortest, Self::GivesUp, Self::StopsAtDeadEnd]);
        all.extend([Self::DiagonalsLast, Self::DiagonalsClockwise]);
        all
    }

    fn kind(self) -> &'static str {
        match self {
            Self::NeighborOrder(_) => "neighbor-order",
            Self::Reversed => "reversed-path",
            Self::SwappedInOutput | Self::SwappedInInput => "rows-columns-swapped",
            Self::StartLeftOut => "start-left-out",
            Self::EndLeftOut => "end-left-out",
            Self::BothEndsLeftOut => "both-ends-left-out",
            Self::DeadEndsLeftIn(_) => "dead-ends-left-in",
            Self::AllPushed(..) => "all-neighbors-pushed",
            Self::Shortest => "shortest-path",
            Self::GivesUp | Self::StopsAtDeadEnd => "no-backtracking",
            Self::DiagonalsLast | Self::DiagonalsClockwise => "diagonal-steps",
        }
    }

    fn describe(self) -> String {
        let fixed = match self {
            Self::NeighborOrder(order) => return format!("tries {order}"),
            Self::AllPushed(order, printed) => {
                let printed = match printed {
                    Printed::Path => "the path",
                    Printed::Stack => "the stack",
                    Printed::Visits => "every visit",
                };
                return format!("pushes {order} all at once and prints {printed}");
            }
            Self::Reversed => "prints the path backward",
            Self::SwappedInOutput => "prints the column before the row",
            Self::SwappedInInput => "reads the column before the row",
            Self::StartLeftOut => "leaves out the start",
            Self::EndLeftOut => "leaves out the end",
            Self::BothEndsLeftOut => "leaves out the start and the end",
            Self::DeadEndsLeftIn(Trail::Visits) => "prints every location visited",
            Self::DeadEndsLeftIn(Trail::Moves) => "prints the way into and out of each dead end",
            Self::Shortest => "finds a shortest path",
            Self::GivesUp => "gives up at the first dead end",
            Self::StopsAtDeadEnd => "prints the way to the first dead end",
            Self::DiagonalsLast => "tries diagonal steps after straight ones",
            Self::DiagonalsClockwise => "tries all eight neighbours clockwise",
        };
        fixed.to_owned()
    }

    fn reply(self, maze: &ListMaze) -> Vec<Location> {
        let right = || maze.solve().unwrap_or_default().into_iter();
        match self {
            Self::NeighborOrder(order) => maze.first_path(order).unwrap_or_default(),
            Self::Reversed => right().rev().collect(),
            Self::SwappedInOutput => right().map(swapped).collect(),
            Self::SwappedInInput => maze.moved(swapped).solve().unwrap_or_default(),
            Self::StartLeftOut => right().skip(1).collect(),
            Self::EndLeftOut => right().rev().skip(1).rev().collect(),
            Self::BothEndsLeftOut => right().skip(1).rev().skip(1).rev().collect(),
            Self::DeadEndsLeftIn(trail) => searches::with_dead_ends(maze, trail),
            Self::AllPushed(order, printed) => searches::all_pushed(maze, order, printed),
            Self::Shortest => searches::shortest(maze),
            Self::GivesUp => Some(searches::to_first_dead_end(maze))
                .filter(|walk| walk.ends_with(&[maze.end]))
                .unwrap_or_default(),
            Self::StopsAtDeadEnd => searches::to_first_dead_end(maze),
            Self::DiagonalsLast => searches::with_diagonals(maze, searches::DIAGONALS_LAST),
            Self::DiagonalsClockwise => searches::with_diagonals(maze, searches::CLOCKWISE),
        }
    }

    fn is_right(maze: &ListMaze, reply: &Vec<Location>) -> bool {
        maze.solve().unwrap_or_default() == *reply
    }

    fn shows_in(self, maze: &ListMaze, reply: &Vec<Location>) -> bool {
        signs::shows(self, maze, reply)
    }

    fn is_plain_to_see(self) -> bool {
        matches!(self, Self::DiagonalsLast | Self::DiagonalsClockwise)
    }

    fn may_pass(self, maze: &ListMaze) -> bool {
        match self {
            // Another of the shortest paths may be the right one.
            Self::Shortest => self.reply(maze).len() == maze.solve().unwrap_or_default().len(),
            _ => !self.fails(maze),
        }
    }

    fn advice(self, alike: &[Self]) -> String {
        advice::advice(self, alike)
    }
}

pub(super) fn swapped(at: Location) -> Location {
    Location::new(at.col, at.row)
}
