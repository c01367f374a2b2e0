//! Small mazes, and short ways to ask a judge about them.

use mazegrade::config::maze::MazeAnswers;
use mazegrade::judge::maze::{BfsJudge, Destination, DfsJudge};
use mazegrade::judge::{Answer, CaseJudge, Illustration, Judge, Judgement};
use mazegrade::maze::{Grid, GridMaze, ListMaze, Location};
use mazegrade::results::{Side, Verdict};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub const DFS_SAMPLE: &str = "8\n0 0\n0 1\n0 2\n0 3\n1 0\n1 2\n2 0\n2 2\n2 2\n1 0\n";
pub const DFS_PATH: &str = "2 2\n1 2\n0 2\n0 1\n0 0\n1 0\n";
pub const BFS_SAMPLE: &str = "4 4\n..#.\n..#S\nF.#.\n....\n";
pub const BFS_ANSWER: &str = "4 4\n..#.\n..#S\nF*#*\n.***\n";

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

/// A grid file from rows separated by spaces.
pub fn grid_text(art: &str) -> String {
    let rows: Vec<&str> = art.split(' ').collect();
    format!("{} {}\n{}\n", rows.len(), rows[0].len(), rows.join("\n"))
}

/// The list maze that looks like these rows.
pub fn list_maze(art: &str) -> ListMaze {
    let maze = GridMaze::parse(grid_text(art).as_bytes()).unwrap();
    let (start, end) = maze.ends().unwrap();
    ListMaze { locations: maze.grid().find(b'.').chain([start, end]).collect(), start, end }
}

pub fn dfs_case(options: &str, input: impl AsRef<[u8]>) -> Box<dyn CaseJudge> {
    let options: MazeAnswers = toml::from_str(options).unwrap();
    DfsJudge::new(&options).prepare(input.as_ref().into(), None).unwrap()
}

pub fn bfs_case(options: &str, destination: Destination, input: impl AsRef<[u8]>) -> Box<dyn CaseJudge> {
    let options: MazeAnswers = toml::from_str(options).unwrap();
    BfsJudge::new(&options, destination).prepare(input.as_ref().into(), None).unwrap()
}

pub trait Ask {
    fn on(&self, output: impl AsRef<[u8]>) -> Judgement;
    fn shown(&self, output: impl AsRef<[u8]>) -> Illustration;

    #[track_caller]
    fn expect_all(&self, verdict: Verdict, outputs: &[&str]) {
        for output in outputs {
            let judgement = self.on(output);
            assert_eq!(judgement.verdict, verdict, "{output:?}: {}", judgement.reason);
        }
    }

    /// The lines that the diff shows as expected, and as given.
    fn changes(&self, output: impl AsRef<[u8]>) -> [Vec<String>; 2] {
        let lines = self.shown(output).diff.unwrap_or_default().lines;
        [Side::Expected, Side::Actual].map(|side| {
            lines.iter().filter(|line| line.side == side).map(|line| line.pieces.concat()).collect()
        })
    }
}

impl Ask for Box<dyn CaseJudge> {
    fn on(&self, output: impl AsRef<[u8]>) -> Judgement {
        self.judge(Answer::of(output.as_ref())).unwrap()
    }

    fn shown(&self, output: impl AsRef<[u8]>) -> Illustration {
        self.illustrate(Answer::of(output.as_ref()))
    }
}

/// Lists within a 4×5 area, with duplicates, placed anywhere up to the last coordinates.
pub fn list_mazes() -> impl Strategy<Value = ListMaze> {
    let origin = || prop_oneof![Just(i32::MIN), Just(i32::MAX - 4), -10..10, i32::MIN..i32::MAX - 4];
    (origin(), origin(), prop::collection::vec((1..5, 0..5), 1..36)).prop_map(|(top, left, cells)| {
        let locations: Vec<_> = cells.iter().map(|(row, col)| Location::new(top + row, left + col)).collect();
        ListMaze { start: locations[0], end: locations[locations.len() / 2], locations }
    })
}

/// Grids up to this size. One in which `S` and `F` fall on the same cell has no `S`.
pub fn grid_mazes(rows: usize, cols: usize) -> impl Strategy<Value = GridMaze> {
    (1..=rows, 1..=cols).prop_flat_map(|(rows, cols)| {
        let cells = prop::collection::vec(prop::sample::select(&b"...#"[..]), rows * cols);
        (cells, 0..rows * cols, 0..rows * cols).prop_map(move |(mut cells, start, finish)| {
            cells[start] = b'S';
            cells[finish] = b'F';
            GridMaze::new(Grid::new(cols, cells))
        })
    })
}

/// Noise made of the pieces of real answers.
pub fn noise() -> impl Strategy<Value = Vec<u8>> {
    let pieces = [
        "0",
        "1",
        "2",
        "4",
        "-",
        " ",
        "\n",
        "\r",
        "99999999999",
        "2147483647",
        "-2147483648",
        ".",
        "#",
        "*",
        "S",
        "F",
        "....",
        "é",
        "\u{1b}",
        "Solution found:",
        "No path could be found!",
    ];
    let piece = prop_oneof![9 => prop::sample::select(pieces.to_vec()).prop_map(Vec::from), 1 => any::<u8>().prop_map(|byte| vec![byte])];
    prop::collection::vec(piece, 0..30).prop_map(|pieces| pieces.concat())
}
