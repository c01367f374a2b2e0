//! Small maze courses.

use std::fs;
use std::path::PathBuf;

use mazegrade::maze::faults::Maze;
use mazegrade::maze::{GridMaze, ListMaze};
use serde_json::Value;

use crate::common::{Course, shipped};

const DFS: &str = "[assignments.dfs]\njudge = \"maze-dfs\"\ncases = \"cases\"\n";
const BFS: &str =
    "[assignments.bfs]\njudge = \"maze-bfs\"\ncases = \"cases\"\nargs = [\"{input}\", \"{output}\"]\n";

/// A course without cases. `more` is added to the assignment's table.
pub fn course(assignment: &str, more: &str) -> Course {
    Course::with(&format!("{}{more}", if assignment == "dfs" { DFS } else { BFS }))
}

/// A course of these mazes, in the group `all`.
pub fn course_of(assignment: &str, more: &str, mazes: &[impl AsRef<[u8]>]) -> Course {
    let course = course(assignment, more);
    for (number, maze) in mazes.iter().enumerate() {
        course.write(&format!("cases/all/{number:02}.in"), maze);
    }
    course
}

/// The visible mazes of the shipped course, but for the large ones.
pub fn shipped_mazes(assignment: &str) -> Vec<Vec<u8>> {
    let files =
        walkdir::WalkDir::new(shipped(&format!("cases/{assignment}"))).min_depth(2).sort_by_file_name();
    let is_wanted = |path: &PathBuf| {
        let group = path.parent().unwrap().file_name().unwrap().to_str().unwrap();
        !group.starts_with("hidden") && group != "large" && path.extension().is_some_and(|end| end == "in")
    };
    files
        .into_iter()
        .map(|file| file.unwrap().into_path())
        .filter(is_wanted)
        .map(|path| fs::read(path).unwrap())
        .collect()
}

/// Copies a file of the repository into the course.
pub fn hand_in(course: &Course, source: &str, name: &str) {
    course.write(name, fs::read(shipped(source)).unwrap());
}

pub fn diagnoses(submission: &Value) -> Vec<&str> {
    let findings = submission["findings"].as_array().unwrap().iter();
    findings.filter(|one| one["category"] == "diagnosis").map(|one| one["kind"].as_str().unwrap()).collect()
}

/// The size of a maze of either kind.
pub fn cells(input: &[u8]) -> usize {
    GridMaze::read(input).map_or_else(|| ListMaze::read(input).unwrap().cells(), |maze| maze.cells())
}

/// A grid of open cells with `S` and `F` in opposite corners, and perhaps a wall between them.
pub fn room(rows: usize, cols: usize, walled_row: Option<usize>) -> String {
    let mut lines: Vec<String> =
        (0..rows).map(|row| if Some(row) == walled_row { "#" } else { "." }.repeat(cols)).collect();
    lines[0].replace_range(..1, "S");
    lines[rows - 1].replace_range(cols - 1.., "F");
    format!("{rows} {cols}\n{}\n", lines.join("\n"))
}
