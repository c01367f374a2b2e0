//! Whether it was the machine, short of memory or process ids, that made a run fail.

use std::time::{Duration, Instant};

use super::{procfs, spawn};
use crate::exec::{Ending, Purpose, unix};
use crate::fault::Fault;

/// A compiler or a JVM needs about this many processes or threads.
const HEADROOM: usize = 32;

/// Failing programs are common, so a good result is trusted for this long.
const TRUSTED_FOR: Duration = Duration::from_secs(1);

pub struct Health {
    memory_kills: u64,
    had_headroom: Option<Instant>,
}

impl Health {
    pub fn new() -> Self {
        Self { memory_kills: memory_kills(), had_headroom: None }
    }

    /// The count is the whole machine's, so a stale one would blame it for an ordinary build error.
    pub fn before(&mut self, purpose: Purpose) {
        if purpose == Purpose::Build {
            self.memory_kills = memory_kills();
        }
    }

    pub fn after(&mut self, purpose: Purpose, ending: &Ending) -> Result<(), Fault> {
        const KILLED_IN_A_SHELL: i32 = 128 + libc::SIGKILL;
        let may_have_been_killed = match ending {
            Ending::Exited(0) | Ending::Exceeded(_) => return Ok(()),
            Ending::Signalled(libc::SIGKILL) | Ending::Exited(KILLED_IN_A_SHELL) => true,
            _ => purpose == Purpose::Build,
        };
        if may_have_been_killed
            && std::mem::replace(&mut self.memory_kills, memory_kills()) < self.memory_kills
        {
            return Err(Fault("the machine ran out of memory and killed a program; try fewer --jobs".into()));
        }
        if self.had_headroom.is_none_or(|when| when.elapsed() > TRUSTED_FOR) {
            if !has_headroom() {
                let advice = "try fewer --jobs, or raise `ulimit -u`";
                return Err(Fault(format!("the machine has too few processes to spare; {advice}")));
            }
            self.had_headroom = Some(Instant::now());
        }
        Ok(())
    }
}

fn memory_kills() -> u64 {
    procfs::field(&std::fs::read("/proc/vmstat").unwrap_or_default(), "oom_kill ").unwrap_or(0)
}

fn has_headroom() -> bool {
    // SAFETY: the children do nothing, and a supervisor has one thread.
    let children: Vec<i32> = (0..HEADROOM).map_while(|_| unsafe { spawn::vfork(&mut || ()) }.ok()).collect();
    children.iter().filter(|child| unix::reap(**child, 0).is_ok()).count() == HEADROOM
}
