//! Every C and C++ program in the repository, as a search for false accusations.

use std::fs;
use std::path::Path;

use mazegrade::build::Source;

use crate::support::*;

fn read(path: &Path) -> Vec<Source> {
    let files = walkdir::WalkDir::new(path).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = files
        .filter(|entry| entry.path().extension().is_some_and(|e| ["c", "cpp", "h"].iter().any(|x| e == *x)));
    files
        .map(|entry| student(entry.file_name().to_str().unwrap(), &fs::read_to_string(entry.path()).unwrap()))
        .collect()
}

#[test]
fn only_the_recursive_searches_are_called_recursive() {
    let mut reported = Vec::new();
    for folder in ["examples/class/dfs", "examples/class/bfs", "tests/programs/dfs", "tests/programs/bfs"] {
        for entry in fs::read_dir(crate::common::shipped(folder)).unwrap().map(Result::unwrap) {
            for finding in check("no-recursion = {}", &read(&entry.path())).findings {
                reported.push(format!("{} {}", entry.file_name().display(), finding.kind));
            }
        }
    }
    reported.sort();
    assert_eq!(
        reported,
        [
            "dead-ends-left-in--never-pops-path.cpp recursion",
            "neighbor-order--up-down-left-right.cpp recursion",
            "other--large-mazes.cpp recursion",
            "recursive-search.cpp recursion"
        ]
    );
}
