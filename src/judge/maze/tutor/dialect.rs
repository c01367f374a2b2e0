//! How each assignment words its answers.

use crate::config::maze::MazeAnswers;
use crate::judge::Output;
use crate::judge::maze::{Destination, layout};
use crate::maze::faults::{GridFault, ListFault, Marked, Variant};
use crate::maze::{GridMaze, ListMaze, Location, grid, list};

const ALWAYS_NO_PATH: &str = "always says that there is no path";

pub type MazeOf<D> = <<D as Dialect>::Fault as Variant>::Maze;
pub type ReplyOf<D> = <<D as Dialect>::Fault as Variant>::Reply;

pub trait Dialect: Send + Sync {
    type Fault: Variant;

    fn write(&self, maze: &MazeOf<Self>, reply: &ReplyOf<Self>) -> Output;

    /// Well-formed answers that take no search, each with what its program does.
    fn guesses(&self, maze: &MazeOf<Self>) -> Vec<(&'static str, Output)>;
}

pub struct DfsDialect(pub MazeAnswers);

impl Dialect for DfsDialect {
    type Fault = ListFault;

    fn write(&self, _: &ListMaze, path: &Vec<Location>) -> Output {
        let message = match path.is_empty() {
            true => self.0.no_path_message.as_deref().unwrap_or(list::NO_PATH),
            false => self.0.found_message.as_deref().unwrap_or(list::FOUND),
        };
        Output(Some(list::answer_text(message, path)))
    }

    fn guesses(&self, maze: &ListMaze) -> Vec<(&'static str, Output)> {
        let mut ends = vec![maze.start, maze.end];
        ends.dedup();
        vec![
            ("prints only the start and the end", self.write(maze, &ends)),
            (ALWAYS_NO_PATH, self.write(maze, &Vec::new())),
        ]
    }
}

pub struct BfsDialect(pub MazeAnswers, pub Destination);

impl Dialect for BfsDialect {
    type Fault = GridFault;

    fn write(&self, maze: &GridMaze, reply: &Option<Marked>) -> Output {
        let message = match (self.1, reply, maze.ends()) {
            (Destination::File, None, _) => return Output(None),
            (Destination::File, ..) => "",
            (_, Some(_), _) => self.0.found_message.as_deref().unwrap_or_default(),
            (_, None, Some(_)) => self.0.no_path_message.as_deref().unwrap_or(grid::NO_PATH),
            (_, None, None) => self.0.invalid_message.as_deref().unwrap_or("Invalid maze."),
        };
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

    fn guesses(&self, maze: &GridMaze) -> Vec<(&'static str, Output)> {
        vec![(ALWAYS_NO_PATH, self.write(maze, &None))]
    }
}
