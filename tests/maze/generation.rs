//! Seeded mazes of every shape, in both formats.

use std::collections::HashSet;

use mazegrade::config::JudgeKind::{self, Lines, MazeBfs, MazeDfs};
use mazegrade::config::generate::{Generate, Shape};
use mazegrade::files::File;
use mazegrade::maze::generate::{self, GenerateError};
use mazegrade::maze::{GridMaze, ListMaze};

use crate::models::{all_paths, cell};

const SIZES: [[u32; 2]; 7] = [[1, 12], [12, 1], [2, 9], [3, 3], [8, 8], [11, 20], [31, 30]];

fn make(judge: JudgeKind, shape: Shape, size: [u32; 2], count: u32, seed: u64) -> Vec<File> {
    generate::cases(judge, &Generate { shape, size, count, seed }).unwrap()
}

#[test]
fn a_recipe_always_gives_the_same_named_file() {
    let [file] = &make(MazeBfs, Shape::Looped, [4, 7], 1, 1)[..] else { panic!("one file was asked for") };
    assert_eq!(file.path, "looped-4x7-1-01.in");
    assert_eq!(str::from_utf8(&file.bytes).unwrap(), "4 7\n.#.....\n.S##.#.\n.#...#.\n...#..F\n");
}

#[test]
fn a_higher_count_adds_different_mazes_and_another_seed_changes_them() {
    let files = make(MazeDfs, Shape::Looped, [5, 5], 30, 7);
    assert_eq!(files[..4], make(MazeDfs, Shape::Looped, [5, 5], 4, 7));
    let other_seed = make(MazeDfs, Shape::Looped, [5, 5], 1, 8);
    assert_eq!(files.iter().chain(&other_seed).map(|file| &file.bytes).collect::<HashSet<_>>().len(), 31);
}

#[test]
fn lists_are_fair_and_have_a_real_path_unless_blocked() {
    for shape in Shape::ALL {
        for size in SIZES.into_iter().chain([[100, 100]]) {
            for file in make(MazeDfs, shape, size, 2, 3) {
                let maze = ListMaze::parse(&file.bytes).unwrap();
                assert_eq!(maze.check_fairness(), Ok(()), "{}", file.path);
                assert_eq!(
                    maze.solve().map(|path| path.len() > 2),
                    (shape != Shape::Blocked).then_some(true)
                );
            }
        }
    }
}

#[test]
fn grids_have_their_size_and_a_real_path_unless_blocked() {
    for shape in Shape::ALL {
        for size in SIZES {
            for file in make(MazeBfs, shape, size, 2, 3) {
                let maze = GridMaze::parse(&file.bytes).unwrap();
                assert_eq!([maze.grid().rows() as u32, maze.grid().cols() as u32], size);
                assert!(maze.ends().is_some(), "{}", file.path);
                assert_eq!(maze.distance().map(|steps| steps > 1), (shape != Shape::Blocked).then_some(true));
            }
        }
    }
}

#[test]
fn perfect_and_spiral_mazes_have_one_path_and_looped_ones_can_have_more() {
    let most_paths = |shape| {
        let counts = make(MazeBfs, shape, [7, 8], 8, 5).into_iter().map(|file| {
            let maze = GridMaze::parse(&file.bytes).unwrap();
            let (start, finish) = maze.ends().unwrap();
            all_paths(maze.grid(), vec![cell(start)], cell(finish)).len()
        });
        counts.max().unwrap()
    };
    assert_eq!([most_paths(Shape::Perfect), most_paths(Shape::Spiral)], [1, 1]);
    assert!(most_paths(Shape::Looped) > 1);
}

#[test]
fn a_recipe_that_cannot_be_made_says_why() {
    let refusal = |judge, size, count| {
        generate::cases(judge, &Generate { shape: Shape::Perfect, size, count, seed: 1 }).unwrap_err()
    };
    assert_eq!(refusal(Lines, [5, 5], 1), GenerateError::NotAMazeJudge);
    assert_eq!(refusal(MazeBfs, [5, 5], 0), GenerateError::Count(0));
    assert_eq!(refusal(MazeBfs, [5000, 5000], 11), GenerateError::TooMuch);
    assert_eq!(refusal(MazeBfs, [0, 5], 1), GenerateError::Size { rows: 0, cols: 5, most: 25_000_000 });
    assert_eq!(
        refusal(MazeDfs, [200, 200], 1).to_string(),
        "the size 200×200 has 40000 cells; choose one with 3 to 10000"
    );
    assert_eq!(refusal(MazeBfs, [1, 3], 3), GenerateError::TooFew { name: "perfect-1x3-1".into(), found: 2 });
}
