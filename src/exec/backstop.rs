//! The wall-clock limit, which counts only time that load cannot explain.

use std::time::{Duration, Instant};

use super::Purpose;
use super::wire::Request;

/// How often a supervisor looks at a run. A shorter run is never looked at.
pub const TICK: Duration = Duration::from_millis(10);

/// A run may sleep for its CPU limit and this much more.
const SLEEP_GRACE: Duration = Duration::from_millis(500);

/// Whatever it does, a run ends after this many times its allowance for sleep.
const LAST_RESORT: u32 = 200;

/// What the busiest thread of a run is doing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    #[default]
    Asleep,
    /// Waiting for something that may be the machine's doing, such as a disk.
    #[cfg_attr(target_os = "macos", expect(dead_code))]
    Stalled,
    /// On a CPU, or queueing for one.
    Runnable,
}

pub struct Backstop {
    /// The time between two looks at this run.
    pub tick: Duration,
    started: Instant,
    allowance: Duration,
    slept: Duration,
}

impl Backstop {
    pub fn new(request: &Request) -> Self {
        // A build is long and has wide limits, so looking as often would only slow it.
        let tick = if request.purpose == Purpose::Build { 3 * TICK } else { TICK };
        Self {
            tick,
            started: Instant::now(),
            allowance: request.limits.cpu.saturating_add(SLEEP_GRACE),
            slept: Duration::ZERO,
        }
    }

    /// Counts one tick, however late it came, and says whether the run's time is up.
    pub fn expired_after(&mut self, activity: Activity) -> bool {
        self.slept += match activity {
            Activity::Asleep => self.tick,
            Activity::Stalled => self.tick / 20,
            Activity::Runnable => Duration::ZERO,
        };
        self.slept > self.allowance || self.started.elapsed() / LAST_RESORT > self.allowance
    }
}
