//! The reference solver of the depth-first assignment: `maze-dfs [ANYTHING] < INPUT`.

use std::io::{self, BufWriter, Read, Write};
use std::process::ExitCode;

use anyhow::Context;
use mazegrade::maze::Location;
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
    let path = maze.solve().unwrap_or_default();
    print(if path.is_empty() { list::NO_PATH } else { list::FOUND }, &path).context("cannot print the answer")
}

/// Prints a piece at a time, so that a long path is never all in memory as text.
fn print(message: &str, path: &[Location]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    writeln!(stdout, "{message}")?;
    path.chunks(4096).try_for_each(|piece| stdout.write_all(&list::answer_text("", piece)))
}
