//! What the failing mazes have in common.

use mazegrade::judge::maze::Destination;
use mazegrade::judge::{Diagnosis, Trial};
use mazegrade::maze::GridMaze;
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
