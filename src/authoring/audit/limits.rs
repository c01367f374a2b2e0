//! Whether the time limits leave a right program room.

use std::sync::Arc;
use std::time::Duration;

use indexmap::IndexMap;
use rayon::prelude::*;

use super::report::{Problem, Section};
use crate::config::JudgeKind;
use crate::engine::Grader;
use crate::maze::{ListMaze, list};
use crate::results::group_of;
use crate::suite::Case;

/// A slower machine or a plainer solution easily takes this many times as long.
const MARGIN: f64 = 2.0;

/// What a right program took on one case.
pub struct Timing {
    pub program: Arc<str>,
    pub case: Arc<str>,
    pub cpu: Duration,
    /// With its language's allowance.
    pub limit: Duration,
}

impl Timing {
    fn share(&self) -> f64 {
        self.cpu.div_duration_f64(self.limit)
    }

    fn describe(&self) -> String {
        let (cpu, limit) = (self.cpu.as_millis(), self.limit.as_millis());
        format!("{} takes {cpu} ms of {limit} ms on {}", self.program, self.case)
    }
}

pub fn margins(grader: &Grader<'_>, mut timings: Vec<Timing>) -> Section {
    if timings.is_empty() {
        let (judge, program) = (grader.settings().judge, Arc::<str>::from("by estimate, a plain C++ solver"));
        let timing = |case: &Case| {
            Some(Timing {
                program: program.clone(),
                case: case.id.clone(),
                cpu: estimate(judge, case)?,
                limit: case.limits.cpu,
            })
        };
        timings = grader.suite.cases.par_iter().filter_map(timing).collect();
    }
    timings.sort_by(|a, b| b.share().total_cmp(&a.share()));
    let mut closest_by_group = IndexMap::new();
    for timing in timings.iter().filter(|timing| timing.share() * MARGIN > 1.0) {
        closest_by_group.entry(group_of(&timing.case)).or_insert(timing);
    }
    let problem = |timing: &Timing| {
        Problem::new(
            format!("the time limit is too close: {}", timing.describe()),
            format!(
                "Raise `time-limit` to at least {MARGIN} times what a right program takes, or shrink the case."
            ),
        )
    };
    let summary = timings.first().map(|timing| format!("closest: {}", timing.describe()));
    Section {
        title: "time limits",
        summary: summary.ok_or_else(|| "no accepted sample was timed".to_owned()),
        problems: closest_by_group.into_values().map(problem).collect(),
    }
}

/// The time of the handout's algorithm at `-O0`. The built-in solvers are no guide: they are
/// optimised, and the one for lists is linear where the handout's is exponential.
fn estimate(judge: JudgeKind, case: &Case) -> Option<Duration> {
    const START: Duration = Duration::from_millis(2);
    const NANOS_PER_GRID_BYTE: u64 = 200;
    const NANOS_PER_STEP: u64 = 100;
    /// Each step scans the list of locations.
    const NANOS_PER_LOCATION: u64 = 2;
    let nanos = match judge {
        JudgeKind::MazeBfs => case.input.len() as u64 * NANOS_PER_GRID_BYTE,
        JudgeKind::MazeDfs => {
            let maze = ListMaze::parse(&case.input).ok()?;
            let steps = maze.literal_steps(list::step_limit(maze.locations.len()))?;
            steps * (NANOS_PER_STEP + maze.locations.len() as u64 * NANOS_PER_LOCATION)
        }
        _ => return None,
    };
    Some(START + Duration::from_nanos(nanos))
}
