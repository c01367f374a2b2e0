//! What the failing mazes have in common.

use mazegrade::judge::maze::Destination;
use mazegrade::judge::{Diagnosis, Trial};
use mazegrade::maze::faults::Maze;
use mazegrade::maze::{Direction, GridMaze, ListMaze};
use mazegrade::results::Verdict;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::catalogue::Teacher;

fn diagnose(teacher: &Teacher, mut crashes: impl FnMut(&GridMaze) -> bool) -> Vec<Diagnosis> {
    let trials = teacher.mazes.iter().map(|input| {
        let verdict = if crashes(&GridMaze::parse(input).unwrap()) { Verdict::Crash } else { Verdict::Pass };
        Trial { input, verdict, answer: None }
    });
    teacher.tutor.diagnose(&trials.collect::<Vec<_>>())
}

#[test]
fn a_feature_that_separates_the_failures_is_named() {
    let teacher = Teacher::bfs(Destination::File);
    let kind = |crashes: fn(&GridMaze) -> bool| diagnose(&teacher, crashes).remove(0).kind;
    assert_eq!(kind(|maze| maze.distance().is_none()), "fails-on-no-path");
    assert_eq!(kind(|maze| maze.grid().rows() != maze.grid().cols()), "fails-on-non-square");
    assert_eq!(
        kind(|maze| maze.grid().rows() < maze.grid().cols() && maze.distance().is_some()),
        "fails-on-non-square"
    );
    assert_eq!(kind(|maze| maze.grid().rows() == 1), "fails-on-single-row");
    assert_eq!(kind(|maze| maze.grid().cells().len() > 100), "fails-on-large");
}

#[test]
fn one_failure_is_no_pattern() {
    let teacher = Teacher::bfs(Destination::File);
    for input in &teacher.mazes {
        let only = GridMaze::parse(input).unwrap();
        assert_eq!(diagnose(&teacher, |maze| *maze == only), []);
    }
}

#[test]
fn failures_that_fall_at_random_are_hardly_ever_a_pattern() {
    let (teacher, mut dice) = (Teacher::bfs(Destination::File), Pcg32::new(1, 1));
    let percents = [3, 5, 10, 30, 60, 90].into_iter().cycle().take(300);
    let named =
        percents.filter(|&percent| !diagnose(&teacher, |_| dice.next_u32() % 100 < percent).is_empty());
    assert!(named.count() <= 3);
}

#[test]
fn a_direction_is_needed_only_if_every_right_path_takes_it() {
    let needed = |maze: &dyn Fn(Direction) -> bool| {
        [Direction::Right, Direction::Down, Direction::Left, Direction::Up].map(maze)
    };
    let grid = |text: &str| needed(&|way| GridMaze::parse(text.as_bytes()).unwrap().must_go(way));
    assert_eq!(grid("2 2 S. .F"), [true, true, false, false]);
    assert_eq!(grid("2 3 F#S ..."), [false, true, true, true]);
    assert_eq!(grid("1 3 S#F"), [false; 4]);
    let square = ListMaze::parse(b"4 0 0 0 1 1 0 1 1 0 0 1 0").unwrap();
    assert_eq!(needed(&|way| square.must_go(way)), [true, true, true, false]);
}

#[test]
fn a_direction_that_is_never_tried_is_named() {
    let found = diagnose(&Teacher::bfs(Destination::File), |maze| maze.must_go(Direction::Up));
    assert_eq!(found[0].kind, "fails-on-upward");
}

#[test]
fn a_direction_is_not_blamed_when_no_path_at_all_is_found() {
    let mut teacher = Teacher::bfs(Destination::File);
    teacher.mazes.retain(|input| {
        let maze = GridMaze::parse(input).unwrap();
        maze.distance().is_none() || maze.must_go(Direction::Right)
    });
    let found = diagnose(&teacher, |maze| maze.distance().is_some());
    assert!(found.iter().all(|diagnosis| !diagnosis.kind.ends_with("ward")), "{found:?}");
}
