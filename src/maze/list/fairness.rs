//! Whether the literal algorithm, as students must write it, can finish a maze in good time.

use std::ops::ControlFlow;

use super::{ListMaze, Popped};
use crate::maze::{Location, Order};

pub const MAX_CELLS: usize = 10_000;
pub const MAX_COORDINATE: i32 = 10_000;
const MAX_STEPS: u64 = 1_000_000;
/// Steps × cells, because a student's program scans the whole list at each step.
const MAX_WORK: u64 = 500_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Unfair {
    #[error("it lists {0} locations, and a fair maze has at most {MAX_CELLS}")]
    TooManyCells(usize),
    #[error("it has the location {0}, and a fair maze stays within ±{MAX_COORDINATE}")]
    FarLocation(Location),
    #[error("the literal search takes more than {limit} steps; remove loops from the areas it must exhaust")]
    TooManySteps { limit: u64 },
}

/// The most steps that a fair maze of so many locations may take.
pub fn step_limit(cells: usize) -> u64 {
    MAX_STEPS.min(MAX_WORK / cells.max(1) as u64)
}

impl ListMaze {
    /// The probes and pops of the literal algorithm, or `None` if there are more than `limit`.
    pub fn literal_steps(&self, limit: u64) -> Option<u64> {
        let mut steps = 0;
        let outcome = self.search(Order::DFS, Popped::IsForgotten, |event| {
            steps += u64::from(event.is_step());
            if steps > limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        outcome.is_continue().then_some(steps)
    }

    pub fn check_fairness(&self) -> Result<(), Unfair> {
        if self.locations.len() > MAX_CELLS {
            return Err(Unfair::TooManyCells(self.locations.len()));
        }
        let near = -MAX_COORDINATE..=MAX_COORDINATE;
        if let Some(&far) =
            self.locations.iter().find(|at| !near.contains(&at.row) || !near.contains(&at.col))
        {
            return Err(Unfair::FarLocation(far));
        }
        let limit = step_limit(self.locations.len());
        self.literal_steps(limit).map(drop).ok_or(Unfair::TooManySteps { limit })
    }
}
