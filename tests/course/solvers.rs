//! The shipped cases give every correct solver 100, and programs that never search 0.

use crate::class::{Class, assert_all_score, edited, example};

#[test]
fn the_reference_solvers_score_100_as_ordinary_executables() {
    for (assignment, solver) in
        [("dfs", env!("CARGO_BIN_EXE_maze-dfs")), ("bfs", env!("CARGO_BIN_EXE_maze-bfs"))]
    {
        let class = Class::new();
        class.add_executable(solver);
        assert_all_score(&class.grade(assignment), 1, 100.0);
    }
}

#[test]
fn bfs_solvers_score_100_with_every_neighbor_order() {
    // The example spreads from F. Most students spread from S.
    let solver = edited(
        &example("bfs/correct-c.c"),
        "strchr(grid, 'S'), *finish = strchr(grid, 'F')",
        "strchr(grid, 'F'), *finish = strchr(grid, 'S')",
    );
    let class = Class::new();
    let numbers = (123..=3210).map(|number| format!("{number:04}"));
    for order in numbers.filter(|digits| "0123".chars().all(|direction| digits.contains(direction))) {
        let reordered = edited(&solver, "around[i]", &format!("around[\"{order}\"[i] - '0']"));
        class.write(&format!("order-{order}.c"), &reordered);
    }
    assert_all_score(&class.grade("bfs"), 24, 100.0);
}

fn assert_all_run_and_score_0(assignment: &str, programs: &[String]) {
    let class = Class::new();
    for (number, program) in programs.iter().enumerate() {
        class.write(&format!("program-{number}.c"), program);
    }
    assert_all_score(&class.grade(assignment), programs.len(), 0.0);
}

#[test]
fn dfs_programs_that_never_search_score_0() {
    let copies_input =
        "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }\n";
    assert_all_run_and_score_0(
        "dfs",
        &[
            example("dfs/prints-nothing.c"),
            example("dfs/always-no-path.c"),
            example("dfs/only-start-and-end.c"),
            edited(&example("dfs/always-no-path.c"), "No solution found", "Solution found:"),
            copies_input.into(),
        ],
    );
}

#[test]
fn bfs_programs_that_never_search_score_0() {
    let copies_input = example("bfs/copies-input.c");
    assert_all_run_and_score_0(
        "bfs",
        &[
            example("dfs/prints-nothing.c"),
            edited(&example("dfs/always-no-path.c"), "No solution found", "No path could be found!"),
            edited(&copies_input, "putchar(byte)", "putchar(byte == '#' ? '.' : byte)"),
            copies_input,
        ],
    );
}
