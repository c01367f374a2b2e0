//! Smaller mazes that may fail as a given one does.

use std::ops::Range;

use super::Maze;

/// A maze of at most this many cells can be taken in at a glance.
pub const TINY: usize = 12;
/// About how many cells one round of cuts may copy and search.
const WORK: usize = 100_000;
const FEWEST_CUTS: usize = 12;

/// Fair cuts of `maze` that have the same outcome and that `keeps` accepts.
pub fn smaller<M: Maze>(maze: &M, keeps: &impl Fn(&M) -> bool) -> impl Iterator<Item = M> {
    let outcome = maze.outcome();
    let cuts = maze.cuts().take(FEWEST_CUTS.max(WORK / maze.cells()));
    cuts.filter(move |cut| cut.outcome() == outcome && keeps(cut) && cut.unfairness().is_none())
}

/// Tiny mazes, each reached by cutting `maze` again and again.
pub fn tiny<M: Maze>(maze: &M, keeps: &impl Fn(&M) -> bool) -> impl Iterator<Item = M> {
    let descend = move |cut: M| {
        std::iter::successors(Some(cut), |cut| smaller(cut, keeps).next()).find(|cut| cut.cells() <= TINY)
    };
    smaller(maze, keeps).take(FEWEST_CUTS).filter_map(descend)
}

/// Stretches of each of several lengths, with its position among them: halves, then quarters, and
/// so on down to single items.
pub(super) fn stretches<const N: usize>(lengths: [usize; N]) -> impl Iterator<Item = (usize, Range<usize>)> {
    (1..usize::BITS).flat_map(move |halvings| {
        let cuttable = lengths.into_iter().enumerate().filter(move |(_, length)| length >> halvings > 0);
        cuttable.flat_map(move |(which, length)| {
            let step = length >> halvings;
            (0..length).step_by(step).map(move |first| (which, first..length.min(first + step)))
        })
    })
}
