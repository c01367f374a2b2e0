//! The reference solvers and the judge on very large mazes, against textbook C++.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::classes::draw;
use crate::lab::Lab;
use crate::measure::{Measured, measure, race};
use crate::report::{Target, row};

const TEXTBOOK: &str = "textbook C++";

pub fn reference_solvers(lab: &Lab) -> Result<()> {
    let textbook = lab.compile("benches/compare/programs/textbook-bfs.cpp", &["-O2"], "textbook-bfs")?;
    lab.write("grid.in", grid(lab, 4000))?;
    let [ours, theirs] = race(lab.rounds, |_| {
        Ok([
            solve_grid(lab, Path::new(env!("CARGO_BIN_EXE_maze-bfs")), "ours.out")?,
            solve_grid(lab, &textbook, "theirs.out")?,
        ])
    })?;
    let stars = |file| anyhow::Ok(memchr::memchr_iter(b'*', &fs::read(lab.path(file))?).count());
    ensure!(stars("ours.out")? == stars("theirs.out")?, "the two BFS solvers disagree");
    row("`maze-bfs`, 4000×4000", &ours, (TEXTBOOK, &theirs), Target::Faster(3.0));

    let textbook = lab.compile("benches/compare/programs/textbook-dfs.cpp", &["-O2"], "textbook-dfs")?;
    for (layout, columns, is_shuffled) in
        [("in a room, shuffled", 1000, true), ("in one row, in order", 1_000_000, false)]
    {
        lab.write("list.in", list(lab, columns, is_shuffled)?)?;
        let solve = |solver: &Path| {
            measure(lab.command(solver).stdin(fs::File::open(lab.path("list.in"))?))?.succeeded()
        };
        let [ours, theirs] =
            race(lab.rounds, |_| Ok([solve(Path::new(env!("CARGO_BIN_EXE_maze-dfs")))?, solve(&textbook)?]))?;
        ensure!(ours.stdout == theirs.stdout, "the two DFS solvers disagree");
        row(
            &format!("`maze-dfs`, a million locations {layout}"),
            &ours,
            (TEXTBOOK, &theirs),
            Target::Faster(3.0),
        );
    }
    Ok(())
}

/// Times a whole `check`, so starting the program and reading its answer count too.
pub fn judging_a_large_wrong_answer(lab: &Lab) -> Result<()> {
    let textbook = lab.compile("benches/compare/programs/textbook-bfs.cpp", &["-O2"], "textbook-bfs")?;
    let maze = grid(lab, 2000);
    lab.write("grid.in", &maze)?;
    lab.write("large/cases/grid.in", &maze)?;
    let settings =
        "judge = \"maze-bfs\"\ncases = \"cases\"\nargs = [\"{input}\", \"{output}\"]\ndiagnose = false";
    lab.write("large/grade.toml", format!("[assignments.bfs]\n{settings}\n"))?;
    lab.compile("benches/compare/programs/along-the-border.c", &["-O2"], "along-the-border")?;
    let [ours, theirs] = race(3 * lab.rounds, |_| {
        let checked = lab.mazegrade(&["check", "along-the-border", "-c", "large", "--no-cache"])?;
        ensure!(
            checked.stdout.contains("the shortest has"),
            "unexpected verdict: {}{}",
            checked.stdout,
            checked.stderr
        );
        Ok([checked, solve_grid(lab, &textbook, "theirs.out")?])
    })?;
    row(
        "`check` of a wrong 2000×2000 answer",
        &ours,
        ("textbook C++ solving it", &theirs),
        Target::Faster(1.0),
    );
    Ok(())
}

fn solve_grid(lab: &Lab, solver: &Path, output: &str) -> Result<Measured> {
    measure(lab.command(solver).args(["grid.in", output]))?.succeeded()
}

/// A quarter walls, inside a clear border. S is the top left corner and F is near the bottom
/// right one, so the way along the top and down the right side is too long.
fn grid(lab: &Lab, size: usize) -> Vec<u8> {
    let mut noise = vec![0; size * size];
    blake3::Hasher::new().update(&lab.seed.to_le_bytes()).finalize_xof().fill(&mut noise);
    let mut text = format!("{size} {size}\n").into_bytes();
    for (row, noise) in noise.chunks(size).enumerate() {
        text.extend(noise.iter().enumerate().map(|(column, noise)| match (row, column) {
            (0, 0) => b'S',
            at if at == (size - 1, size - 3) => b'F',
            _ if row % (size - 1) == 0 || column % (size - 1) == 0 || *noise >= 64 => b'.',
            _ => b'#',
        }));
        text.push(b'\n');
    }
    text
}

/// A million locations in rows of `columns`.
fn list(lab: &Lab, columns: usize, is_shuffled: bool) -> Result<String> {
    const COUNT: usize = 1_000_000;
    let mut order: Vec<usize> = (0..COUNT).collect();
    if is_shuffled {
        order.sort_by_cached_key(|index| draw(lab, *index));
    }
    // In a room, an end just behind the start makes the search wander.
    let (start, end) = if is_shuffled { (1, 0) } else { (0, COUNT - 1) };
    let mut text = format!("{COUNT}\n");
    for index in order.into_iter().chain([start, end]) {
        writeln!(text, "{} {}", index / columns, index % columns)?;
    }
    Ok(text)
}
