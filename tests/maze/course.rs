//! The shipped course: well formed, and able to catch faults that are modelled apart from the catalogue.

use std::collections::{HashSet, VecDeque};
use std::fs;

use mazegrade::config::{Assignment, JudgeKind};
use mazegrade::judge::maze::{BfsJudge, Destination, DfsJudge};
use mazegrade::judge::{CaseJudge, Judge};
use mazegrade::maze::{Grid, GridMaze, ListMaze, Order};
use mazegrade::results::Verdict;

use crate::common::shipped;
use crate::models::*;
use crate::support::Ask;

struct Case {
    group: String,
    input: Vec<u8>,
    judge: Box<dyn CaseJudge>,
}

struct Suite {
    assignment: Assignment,
    /// The smallest first.
    cases: Vec<Case>,
}

impl Suite {
    fn load(name: &str) -> Self {
        let root = shipped("");
        let course: toml::Table = fs::read_to_string(root.join("grade.toml")).unwrap().parse().unwrap();
        let assignment: Assignment = course["assignments"][name].clone().try_into().unwrap();
        let judge: Box<dyn Judge> = match assignment.judge {
            JudgeKind::MazeDfs => Box::new(DfsJudge::new(&assignment.maze)),
            _ => Box::new(BfsJudge::new(&assignment.maze, Destination::of(&assignment))),
        };
        let mut cases = Vec::new();
        for group in assignment.groups.keys() {
            for entry in fs::read_dir(root.join(&assignment.cases).join(group)).unwrap() {
                let path = entry.unwrap().path();
                let input = fs::read(path).unwrap();
                let judge = judge.prepare(input[..].into(), None).unwrap();
                cases.push(Case { group: group.clone(), input, judge });
            }
        }
        cases.sort_by_key(|case| case.input.len());
        Self { assignment, cases }
    }

    fn both() -> [Self; 2] {
        ["dfs", "bfs"].map(Self::load)
    }

    fn basics(&self) -> impl Iterator<Item = &Case> {
        self.cases.iter().filter(|case| case.group == "basics")
    }

    /// Whether some small visible case fails the program. One that returns `None` sits a case out.
    fn catches(&self, program: impl Fn(&[u8]) -> Option<Vec<u8>>) -> bool {
        let is_visible = |case: &&Case| !self.assignment.groups[&case.group].hidden && case.input.len() < 500;
        let mut cases = self.cases.iter().filter(is_visible);
        cases.any(|case| {
            program(&case.input).is_some_and(|output| case.judge.on(output).verdict != Verdict::Pass)
        })
    }
}

#[test]
fn each_assignment_has_100_points_and_60_cases_behind_its_basics() {
    for Suite { assignment, cases } in Suite::both() {
        assert_eq!(assignment.groups.values().map(|group| group.points.0).sum::<f64>(), 100.0);
        assert!(cases.len() >= 60 && assignment.groups.values().any(|group| group.hidden));
        for (name, group) in &assignment.groups {
            assert_eq!(group.requires.as_deref(), (name != "basics").then_some("basics"));
        }
    }
}

#[test]
fn a_program_that_never_ends_gets_under_five_seconds_in_any_language() {
    for suite in Suite::both() {
        let allowance = &suite.assignment.time_allowance;
        let limit = suite.assignment.groups["basics"].time_limit.unwrap().0;
        let slowest = allowance.python.0.max(allowance.java.0);
        assert!(limit.as_secs_f64() * slowest * (suite.basics().count() as f64) < 5.0);
    }
}

#[test]
fn the_dfs_basics_tell_all_24_orders_apart() {
    let mazes: Vec<_> =
        Suite::load("dfs").basics().map(|case| ListMaze::parse(&case.input).unwrap()).collect();
    let paths = |order| mazes.iter().map(|maze| maze.first_path(order)).collect::<Vec<_>>();
    assert_eq!(Order::all().map(paths).collect::<HashSet<_>>().len(), 24);
}

#[test]
fn visible_dfs_cases_catch_the_typical_faults() {
    fn right(maze: &ListMaze) -> Vec<Cell> {
        literal(maze, &RIGHT_DOWN_LEFT_UP).path
    }
    fn with_list(
        maze: &ListMaze,
        moves: &[Cell],
        take: fn(&mut VecDeque<Cell>) -> Option<Cell>,
    ) -> Vec<Cell> {
        explore((cell(maze.start), cell(maze.end)), |at| list_neighbors(maze, at, moves), take).0
    }
    type Program = fn(&ListMaze) -> Vec<Cell>;
    let faults: [(&str, Program); 11] = [
        ("reversed", |maze| right(maze).into_iter().rev().collect()),
        ("swapped", |maze| right(maze).into_iter().map(|(row, col)| (col, row)).collect()),
        ("no start", |maze| right(maze).into_iter().skip(1).collect()),
        ("no end", |maze| right(maze).into_iter().filter(|&at| at != cell(maze.end)).collect()),
        ("dead ends", |maze| {
            if right(maze).is_empty() { vec![] } else { literal(maze, &RIGHT_DOWN_LEFT_UP).pushed }
        }),
        ("all at once", |maze| with_list(maze, &RIGHT_DOWN_LEFT_UP, VecDeque::pop_back)),
        ("all at once, backward", |maze| {
            with_list(maze, &[(-1, 0), (0, -1), (1, 0), (0, 1)], VecDeque::pop_back)
        }),
        ("shortest", |maze| with_list(maze, &RIGHT_DOWN_LEFT_UP, VecDeque::pop_front)),
        ("no backtracking", |maze| {
            if literal(maze, &RIGHT_DOWN_LEFT_UP).pushed == right(maze) { right(maze) } else { vec![] }
        }),
        ("diagonals", |maze| literal(maze, &WITH_DIAGONALS).path),
        ("no negatives", |maze| {
            if right(maze).iter().any(|at| at.0 < 0 || at.1 < 0) { vec![] } else { right(maze) }
        }),
    ];
    let suite = Suite::load("dfs");
    let catches = |program: Program| {
        suite.catches(|input| Some(listed(&program(&ListMaze::parse(input).unwrap())).into()))
    };
    assert!(!catches(right));
    for (name, program) in faults {
        assert!(catches(program), "{name} survives");
    }
}

#[test]
fn visible_bfs_cases_catch_the_typical_faults() {
    type Ends = (Cell, Cell);
    fn solved(grid: &Grid, ends: Ends, neighbors: impl Fn(Cell) -> Vec<Cell>) -> Grid {
        with_marks(grid, inner(&explore(ends, neighbors, VecDeque::pop_front).0))
    }
    fn plain(grid: &Grid) -> impl Fn(Cell) -> Vec<Cell> {
        |at| grid_neighbors(grid, at, &RIGHT_DOWN_LEFT_UP)
    }
    type Program = fn(&Grid, Ends) -> Grid;
    let faults: [(&str, Program); 8] = [
        ("not shortest", |grid, ends| {
            with_marks(grid, inner(&explore(ends, plain(grid), VecDeque::pop_back).0))
        }),
        ("row wrap", |grid, ends| {
            let cols = grid.cols() as i64;
            let wrapped = |(row, col): Cell| (row + col.div_euclid(cols), col.rem_euclid(cols));
            let is_open = |&at: &Cell| grid_cell(grid, at).is_some_and(|cell| cell != b'#');
            solved(grid, ends, |at| {
                around(at, &RIGHT_DOWN_LEFT_UP).into_iter().map(wrapped).filter(is_open).collect()
            })
        }),
        ("diagonals", |grid, ends| solved(grid, ends, |at| grid_neighbors(grid, at, &WITH_DIAGONALS))),
        ("through walls", |grid, ends| {
            solved(grid, ends, plain(&Grid::new(grid.cols(), vec![b'.'; grid.cells().len()])))
        }),
        ("S overwritten", |grid, ends| with_marks(&solved(grid, ends, plain(grid)), &[ends.0])),
        ("F overwritten", |grid, ends| with_marks(&solved(grid, ends, plain(grid)), &[ends.1])),
        ("all explored", |grid, ends| {
            let mut seen = explore(ends, plain(grid), VecDeque::pop_front).1;
            seen.retain(|&at| at != ends.0 && at != ends.1);
            with_marks(grid, &seen)
        }),
        ("swapped", |grid, ends| Grid::new(grid.rows(), solved(grid, ends, plain(grid)).cells().to_vec())),
    ];
    let suite = Suite::load("bfs");
    let catches = |program: Program| {
        suite.catches(|input| {
            let maze = GridMaze::parse(input).unwrap();
            maze.ends().map(|(start, finish)| program(maze.grid(), (cell(start), cell(finish))).to_text())
        })
    };
    assert!(!catches(|grid, ends| solved(grid, ends, plain(grid))));
    for (name, program) in faults {
        assert!(catches(program), "{name} survives");
    }
}
