//! The two reference solvers, run as programs.

use std::fs;

use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;
use predicates::prelude::*;
use predicates::str::contains;

use crate::support::*;

/// Runs `maze-bfs`, and also returns the file that it wrote.
fn bfs(input: &str) -> (Assert, Option<String>) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("maze.in"), input).unwrap();
    let run = cargo_bin_cmd!("maze-bfs").current_dir(&folder).args(["maze.in", "maze.out"]).assert();
    (run, fs::read_to_string(folder.path().join("maze.out")).ok())
}

fn dfs(input: &str) -> Assert {
    cargo_bin_cmd!("maze-dfs").write_stdin(input).assert()
}

#[test]
fn dfs_prints_the_first_path_or_that_there_is_none() {
    dfs(DFS_SAMPLE).success().stdout(format!("Solution found:\n{DFS_PATH}")).stderr("");
    dfs("1 -7 3 -7 3 -7 3").success().stdout("Solution found:\n-7 3\n");
    dfs("2 0 0 2 2 0 0 2 2").success().stdout("No solution found\n");
}

#[test]
fn dfs_narrates_on_stderr_given_any_argument() {
    let narration = "push 0 0\n\
        probe right from 0 0: 0 1 is open\n\
        push 0 1\n\
        probe right from 0 1: 0 2 is not valid\n\
        probe down from 0 1: 1 1 is not valid\n\
        probe left from 0 1: 0 0 is on the stack\n\
        probe up from 0 1: -1 1 is not valid\n\
        pop 0 1\n\
        probe down from 0 0: 1 0 is open\n\
        push 1 0\n";
    for argument in ["debug", "--help", ""] {
        let run = cargo_bin_cmd!("maze-dfs").arg(argument).write_stdin("3 0 0 0 1 1 0 0 0 1 0").assert();
        run.success().stdout("Solution found:\n0 0\n1 0\n").stderr(narration);
    }
}

#[test]
fn dfs_narrates_the_literal_search_which_enters_a_loop_from_both_sides() {
    let run = cargo_bin_cmd!("maze-dfs").arg("x").write_stdin(list_maze("S.#F ..##").to_text()).assert();
    run.success().stderr(contains("push 1 1\n").count(2));
}

#[test]
fn dfs_is_linear_and_iterative_in_a_large_closed_room() {
    let rows = vec![".".repeat(400); 400].join("## ");
    let maze = list_maze(&format!("S{}#F", &rows[1..]));
    dfs(str::from_utf8(&maze.to_text()).unwrap()).success().stdout("No solution found\n");
}

#[test]
fn dfs_refuses_malformed_input_with_its_line() {
    dfs("2\n0 0\nx 1\n").code(1).stdout("").stderr(contains("maze-dfs: line 3: ").and(contains("\"x\"")));
}

#[test]
fn bfs_prints_and_writes_the_marked_maze() {
    let (run, written) = bfs(BFS_SAMPLE);
    run.success().stdout(format!("Path successfully found!\n{BFS_ANSWER}"));
    assert_eq!(written.unwrap(), BFS_ANSWER);
}

#[test]
fn bfs_writes_no_file_without_a_path_a_start_or_a_finish() {
    for (input, message) in [
        ("1 3\nS#F\n", "No path could be found!\n"),
        ("1 3\nS..\n", "Error occurred during search!\n"),
        ("1 3\n..F\n", "Error occurred during search!\n"),
    ] {
        let (run, written) = bfs(input);
        run.success().stdout(message);
        assert_eq!(written, None);
    }
}

#[test]
fn bfs_refuses_malformed_input_with_its_file_and_line() {
    let (run, written) = bfs("2000000000 2000000000\nS.F\n");
    run.code(1).stdout("").stderr(contains("maze.in: line 2: the header promises"));
    assert_eq!(written, None);
}

#[test]
fn bfs_says_what_is_wrong_with_its_arguments() {
    cargo_bin_cmd!("maze-bfs").assert().code(2).stderr(contains("usage: maze-bfs INPUT OUTPUT"));
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("maze.in"), BFS_SAMPLE).unwrap();
    for (arguments, problem) in
        [(["gone.in", "out"], "cannot read gone.in"), (["maze.in", "gone/out"], "cannot write gone/out")]
    {
        let run = cargo_bin_cmd!("maze-bfs").current_dir(&folder).args(arguments).assert();
        run.code(1).stdout("").stderr(contains(problem));
    }
}
