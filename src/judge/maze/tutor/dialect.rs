//! How each assignment words its answers.

use crate::judge::Output;
use crate::judge::maze::bfs::MarkedMaze;
use crate::judge::maze::dfs::ListedPath;
use crate::judge::maze::wording::Claim;
use crate::judge::maze::{BfsJudge, Destination, DfsJudge, layout};
use crate::maze::faults::{GridFault, ListFault, Marked, Variant};
use crate::maze::{GridMaze, ListMaze, Location, list};

const ALWAYS_NO_PATH: &str = "always says that there is no path";

pub type MazeOf<D> = <<D as Dialect>::Fault as Variant>::Maze;
pub type ReplyOf<D> = <<D as Dialect>::Fault as Variant>::Reply;

pub trait Dialect: Send + Sync {
    type Fault: Variant;

    fn write(&self, maze: &MazeOf<Self>, reply: &ReplyOf<Self>) -> Output;

    /// The reply in an output, under any wording.
    fn read(&self, maze: &MazeOf<Self>, output: &str) -> Option<ReplyOf<Self>>;

    /// Well-formed answers that take no search, each with what its program does.
    fn guesses(&self, maze: &MazeOf<Self>) -> Vec<(&'static str, Output)>;

    /// How to word an answer, as a sentence.
    fn instructions(&self) -> String;
}

impl Dialect for DfsJudge {
    type Fault = ListFault;

    fn write(&self, _: &ListMaze, path: &Vec<Location>) -> Output {
        let claim = if path.is_empty() { Claim::NoPath } else { Claim::Found };
        Output(Some(list::answer_text(self.wording.message(claim), path)))
    }

    fn read(&self, maze: &ListMaze, output: &str) -> Option<Vec<Location>> {
        let body = layout::after(output, &self.wording.found).unwrap_or(output);
        let path = ListedPath::read(body, &maze.solve().unwrap_or_default(), usize::MAX);
        path.leftover.is_none().then_some(path.locations)
    }

    fn guesses(&self, maze: &ListMaze) -> Vec<(&'static str, Output)> {
        let mut ends = vec![maze.start, maze.end];
        ends.dedup();
        vec![
            ("prints only the start and the end", self.write(maze, &ends)),
            (ALWAYS_NO_PATH, self.write(maze, &Vec::new())),
        ]
    }

    fn instructions(&self) -> String {
        let (found, no_path) = (&self.wording.found, &self.wording.no_path);
        format!("Print exactly \"{found}\" and then one \"row col\" a line, or just \"{no_path}\".")
    }
}

impl Dialect for BfsJudge {
    type Fault = GridFault;

    fn write(&self, maze: &GridMaze, reply: &Option<Marked>) -> Output {
        let message = self.0.message(match (reply, maze.ends()) {
            (Some(_), _) => Claim::Found,
            (None, _) if self.0.destination == Destination::File => return Output(None),
            (None, Some(_)) => Claim::NoPath,
            (None, None) => Claim::Invalid,
        });
        let mut text = Vec::new();
        if !message.is_empty() {
            layout::push_line(&mut text, message);
        }
        if let Some(Marked { header, grid }) = reply {
            if let Some((rows, cols)) = header {
                layout::push_line(&mut text, format!("{rows} {cols}"));
            }
            grid.cells().chunks(grid.cols()).for_each(|row| layout::push_line(&mut text, row));
        }
        Output(Some(text))
    }

    fn read(&self, maze: &GridMaze, output: &str) -> Option<Option<Marked>> {
        let MarkedMaze { header, grid, cell_count, .. } = MarkedMaze::read(output, maze.grid());
        (grid.is_some() || cell_count == 0).then(|| grid.map(|grid| Marked { header, grid }))
    }

    fn guesses(&self, maze: &GridMaze) -> Vec<(&'static str, Output)> {
        vec![(ALWAYS_NO_PATH, self.write(maze, &None))]
    }

    fn instructions(&self) -> String {
        "Write the header line and the maze with nothing added, and copy any message letter for letter."
            .to_owned()
    }
}
