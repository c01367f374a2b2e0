//! Reading both formats, as people save them and as they get them wrong.

use mazegrade::maze::{GridMaze, ListMaze};
use proptest::prelude::*;

use crate::support::*;

fn resaved(text: &str) -> [Vec<u8>; 7] {
    let utf16 = || format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().collect::<Vec<_>>();
    [
        text.replace('\n', "\r\n").into(),
        text.replace('\n', " \t\n\n").into(),
        text.replace('\n', " ").into(),
        text.trim_end().into(),
        format!("\u{feff}{text}").into(),
        utf16().into_iter().flat_map(u16::to_le_bytes).collect(),
        utf16().into_iter().flat_map(u16::to_be_bytes).collect(),
    ]
}

#[test]
fn line_ends_spacing_and_encoding_make_no_difference() {
    let (list, grid) =
        (ListMaze::parse(DFS_SAMPLE.as_bytes()).unwrap(), GridMaze::parse(BFS_SAMPLE.as_bytes()).unwrap());
    for saved in resaved(DFS_SAMPLE) {
        assert_eq!(ListMaze::parse(&saved).unwrap(), list);
    }
    for saved in resaved(BFS_SAMPLE).into_iter().chain(["4 4. . # .\n..#SF.\n#.....".into()]) {
        assert_eq!(GridMaze::parse(&saved).unwrap(), grid);
    }
}

#[test]
fn a_malformed_list_gives_its_line_and_cause() {
    for (input, line, cause) in [
        ("", 1, "expected the number of locations (a whole number), but the input ends"),
        ("\n0\n0 0\n0 0\n", 2, "is 0; it must be at least 1"),
        ("2\n0 0\n0,1\n", 3, "the row of location 2 of 2 (a whole number), but found \"0,1\""),
        ("1\r\n0 2147483648\r\n", 2, "to 2147483647), but found \"2147483648\""),
        ("1\n0 0\n0 0\n\n\n", 3, "the row of the end"),
        ("1\n0 0\n5 5\n0 0\n", 3, "the start, 5 5, is not among the 1 location listed"),
        ("1\n0 0\n0 0\n0 0\n0 0\n", 5, "expected nothing after"),
        ("2147483647\n0 0\n", 2, "location 2 of 2147483647"),
    ] {
        let error = ListMaze::parse(input.as_bytes()).unwrap_err();
        assert!(error.line == line && error.problem.contains(cause), "{input:?}: {error}");
    }
}

#[test]
fn a_malformed_grid_gives_its_line_and_cause() {
    for (input, line, cause) in [
        ("S.F\n", 1, "expected the number of rows"),
        ("1 -3\nS.F\n", 1, "the number of columns is -3"),
        ("2 3\nS..\n.*F\n", 3, "\"*\" is not a maze character"),
        ("2 3\nS..\n.\u{a0}.F\n", 3, "\"\\u{a0}\" is not"),
        ("3 3\nS..\n..\n..F\n", 3, "promises 3 rows of 3 cells, but the input holds 8 cells"),
        ("1 3\nS.F\n...\n...\n", 3, "holds 9 cells"),
        ("2 3\nS.F\n\n.S.\n", 4, "a second S"),
        ("2147483647 2147483647\nS.F\n", 2, "holds 3 cells"),
    ] {
        let error = GridMaze::parse(input.as_bytes()).unwrap_err();
        assert!(error.line == line && error.problem.contains(cause), "{input:?}: {error}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_is_written_reads_back(list in list_mazes(), grid in grid_mazes(5, 5)) {
        prop_assert_eq!(ListMaze::parse(&list.to_text()), Ok(list));
        prop_assert_eq!(GridMaze::parse(&grid.grid().to_text()), Ok(grid));
    }

    #[test]
    fn an_error_in_noise_is_on_one_of_its_lines(noise in noise()) {
        let input = [b"2 2\n", &noise[..]].concat();
        let lines = 1..=input.split(|&byte| byte == b'\n').count();
        for error in [ListMaze::parse(&input).err(), GridMaze::parse(&input).err()].into_iter().flatten() {
            prop_assert!(lines.contains(&error.line) && !error.problem.contains(char::is_control));
        }
    }
}
