//! The reference solver of the breadth-first assignment: `maze-bfs INPUT OUTPUT`.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use mazegrade::maze::grid::{self, Grid, GridMaze};

const USAGE: &str = "usage: maze-bfs INPUT OUTPUT\n\
    Reads the maze in the file INPUT and writes it to OUTPUT with a shortest path marked.";

fn main() -> ExitCode {
    let files: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [input, output] = &files[..] else {
        let _ = writeln!(io::stderr(), "{USAGE}");
        return ExitCode::from(2);
    };
    if let Err(error) = run(input, output) {
        let _ = writeln!(io::stderr(), "maze-bfs: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run(input: &Path, output: &Path) -> anyhow::Result<()> {
    let bytes = fs::read(input).with_context(|| format!("cannot read {}", input.display()))?;
    let maze = GridMaze::parse(&bytes).with_context(|| input.display().to_string())?;
    drop(bytes);
    let message = if maze.ends().is_some() { grid::NO_PATH } else { grid::INVALID };
    let Some(marked) = maze.into_solved() else {
        return writeln!(io::stdout(), "{message}").context("cannot print the answer");
    };
    File::create(output)
        .and_then(|file| write(&marked, file))
        .with_context(|| format!("cannot write {}", output.display()))?;
    writeln!(io::stdout(), "{}", grid::FOUND)
        .and_then(|()| write(&marked, io::stdout().lock()))
        .context("cannot print the answer")
}

fn write(grid: &Grid, out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 18, out);
    grid.write(&mut out)?;
    out.flush()
}
