//! The reference solver of the depth-first assignment: `maze-dfs [ANYTHING] < INPUT`.

use std::io::{self, BufWriter, Read, Write};
use std::process::ExitCode;

use anyhow::Context;
use mazegrade::maze::list::{self, ListMaze};

fn main() -> ExitCode {
    if let Err(error) = run() {
        let _ = writeln!(io::stderr(), "maze-dfs: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run() -> anyhow::Result<()> {
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input).context("cannot read the input")?;
    let maze = ListMaze::parse(&input)?;
    drop(input);
    if std::env::args_os().len() > 1 {
        let mut stderr = BufWriter::new(io::stderr().lock());
        maze.narrate(&mut stderr).and_then(|()| stderr.flush()).context("cannot narrate the search")?;
    }
    let answer = match maze.solve() {
        Some(path) => list::answer_text(list::FOUND, &path),
        None => list::answer_text(list::NO_PATH, &[]),
    };
    io::stdout().write_all(&answer).context("cannot print the answer")
}
