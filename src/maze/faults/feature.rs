//! What the mazes that a program fails have in common.

use super::{Maze, Outcome};
use crate::maze::Direction::{Down, Left, Right, Up};

/// The greatest chance, for failures that fall at random, that all would have a given feature.
const COINCIDENCE: f64 = 0.004;
/// Of the mazes with a feature, the share that must fail. Some pass by luck, whatever the bug.
const MOST: f64 = 2.0 / 3.0;

pub struct Feature<M> {
    kind: &'static str,
    /// Completes "mazes".
    phrase: &'static str,
    advice: &'static str,
    holds: fn(&M) -> bool,
    least_share: f64,
    /// True of some maze that passes, or else the failures may have a broader cause.
    control: fn(&M) -> bool,
}

impl<M: Maze> Feature<M> {
    pub(super) fn new(
        kind: &'static str,
        phrase: &'static str,
        advice: &'static str,
        holds: fn(&M) -> bool,
    ) -> Self {
        Self { kind, phrase, advice, holds, least_share: MOST, control: |_| true }
    }

    /// Nearly any bug spares the mazes without a path, so this one allows no exception.
    pub(super) fn real_path(advice: &'static str) -> Self {
        let holds = |maze: &M| maze.outcome() == Outcome::LongerPath;
        Self { least_share: 1.0, ..Self::new("fails-on-every-path", "that need a real path", advice, holds) }
    }

    /// Most long paths go every way, so these too allow no exception.
    pub(super) fn directions() -> [Self; 4] {
        let going = |kind, phrase, holds| Self {
            least_share: 1.0,
            control: |maze| matches!(maze.outcome(), Outcome::OneStep | Outcome::LongerPath),
            ..Self::new(
                kind,
                phrase,
                "Check that you try all four directions, and the step for this one.",
                holds,
            )
        };
        [
            going("fails-on-rightward", "whose path must go right", |maze| maze.must_go(Right)),
            going("fails-on-downward", "whose path must go down", |maze| maze.must_go(Down)),
            going("fails-on-leftward", "whose path must go left", |maze| maze.must_go(Left)),
            going("fails-on-upward", "whose path must go up", |maze| maze.must_go(Up)),
        ]
    }
}

/// A feature that every failing maze has, and few passing ones.
#[derive(Debug, Clone, PartialEq)]
pub struct Pattern {
    pub kind: &'static str,
    /// Completes "mazes".
    pub phrase: String,
    pub advice: &'static str,
    /// A position in [`Maze::features`]; `None` for size.
    pub feature: Option<usize>,
    /// How many of the mazes have the feature.
    pub holders: usize,
}

impl Pattern {
    /// `mazes` says of each whether it failed.
    pub fn find<M: Maze>(mazes: &[(&M, bool)]) -> Option<Self> {
        let failing = || mazes.iter().filter(|(_, failed)| *failed).map(|(maze, _)| *maze);
        let failures = failing().count();
        let has_path = |maze: &M| !matches!(maze.outcome(), Outcome::NoPath | Outcome::MissingEnd);
        // A search that goes astray is right by luck where there is nothing to find.
        let spares_pathless = failing().all(has_path);
        let holders = |holds: &dyn Fn(&M) -> bool, least_share: f64| {
            let holders =
                failing().all(holds).then(|| mazes.iter().filter(|(maze, _)| holds(maze)).count())?;
            let chance: f64 =
                (0..failures).map(|drawn| (holders - drawn) as f64 / (mazes.len() - drawn) as f64).product();
            let at_risk =
                mazes.iter().filter(|(maze, _)| holds(maze) && (!spares_pathless || has_path(maze)));
            (chance <= COINCIDENCE && failures as f64 >= least_share * at_risk.count() as f64)
                .then_some(holders)
        };
        let smallest = failing().map(Maze::cells).min()?;
        let size = holders(&|maze| maze.cells() >= smallest, MOST).map(|holders| Self {
            kind: "fails-on-large",
            phrase: format!("of {smallest} cells or more"),
            advice: "Look for an array of fixed size, deep recursion, or work that grows too fast with the maze.",
            feature: None,
            holders,
        });
        let features = M::features().into_iter().enumerate().filter_map(|(index, feature)| {
            let Feature { kind, phrase, advice, holds, least_share, control } = feature;
            let holders = holders(&holds, least_share)?;
            mazes.iter().find(|(maze, failed)| !failed && control(maze))?;
            Some(Self { kind, phrase: phrase.to_owned(), advice, feature: Some(index), holders })
        });
        features.chain(size).min_by_key(|pattern| pattern.holders)
    }

    /// The test for the feature at a position in [`Maze::features`].
    pub fn test<M: Maze>(feature: usize) -> fn(&M) -> bool {
        M::features()[feature].holds
    }
}
