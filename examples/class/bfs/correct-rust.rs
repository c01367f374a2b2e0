//! Example submission: a correct search in one Rust file, which writes the maze unchanged when there is no path.

use std::collections::VecDeque;
use std::error::Error;
use std::{env, fs};

fn mark_path(grid: &mut [u8], cols: usize) -> Option<()> {
    let start = grid.iter().position(|&cell| cell == b'S')?;
    let finish = grid.iter().position(|&cell| cell == b'F')?;
    let mut came_from = vec![None; grid.len()];
    came_from[start] = Some(start);
    let mut queue = VecDeque::from([start]);
    while let Some(at) = queue.pop_front() {
        let south = Some(at + cols).filter(|&next| next < grid.len());
        let east = (at % cols + 1 < cols).then(|| at + 1);
        let west = (at % cols > 0).then(|| at - 1);
        for &next in [south, east, at.checked_sub(cols), west].iter().flatten() {
            if grid[next] != b'#' && came_from[next].is_none() {
                came_from[next] = Some(at);
                queue.push_back(next);
            }
        }
    }
    let mut at = came_from[finish]?;
    while at != start {
        grid[at] = b'*';
        at = came_from[at]?;
    }
    Some(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = env::args().collect();
    let text = fs::read_to_string(&args[1])?;
    let mut words = text.split_whitespace();
    let rows: usize = words.next().ok_or("no row count")?.parse()?;
    let cols: usize = words.next().ok_or("no column count")?.parse()?;
    let mut grid: Vec<u8> = words.flat_map(str::bytes).collect();

    if mark_path(&mut grid, cols).is_none() {
        println!("No path could be found!");
    }
    let mut answer = format!("{rows} {cols}\n").into_bytes();
    for row in grid.chunks(cols) {
        answer.extend_from_slice(row);
        answer.push(b'\n');
    }
    Ok(fs::write(&args[2], answer)?)
}
