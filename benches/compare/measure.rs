//! Wall time, CPU time and peak memory of one command.

use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

const MEMORY_POLL: Duration = Duration::from_millis(20);
/// The unit of the times in /proc, which Linux fixes for all programs.
const CLOCK_TICK: Duration = Duration::from_millis(10);

#[derive(Debug, Clone)]
pub struct Measured {
    pub wall: Duration,
    /// Of the command and all its descendants.
    pub cpu: Duration,
    /// Bytes, of the command and, past half a second, its children (mazegrade's supervisors).
    /// `None` if it ended before the first reading.
    pub peak_memory: Option<u64>,
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

impl Measured {
    pub fn succeeded(self) -> Result<Self> {
        ensure!(self.status.success(), "a command failed:\n{}{}", self.stdout, self.stderr);
        Ok(self)
    }

    /// Fails unless `grade` reported this much work.
    pub fn did(self, work: &str) -> Result<Self> {
        ensure!(self.stderr.contains(work), "expected \"{work}\" but got: {}", self.stderr);
        Ok(self)
    }
}

pub fn measure(command: &mut Command) -> Result<Measured> {
    let (cpu_before, started) = (children_cpu()?, Instant::now());
    let child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .with_context(|| format!("{command:?}"))?;
    let (pid, (running, ended)) = (child.id(), mpsc::channel::<()>());
    let watcher = std::thread::spawn(move || {
        let mut polls = 0;
        let readings = std::iter::from_fn(|| {
            // Finding the children means reading all of /proc, which is too slow to do each time.
            polls += 1;
            (ended.recv_timeout(MEMORY_POLL) == Err(mpsc::RecvTimeoutError::Timeout))
                .then(|| high_water_mark(pid, polls % 25 == 0))
        });
        readings.flatten().max()
    });
    let output = child.wait_with_output()?;
    let wall = started.elapsed();
    drop(running);
    Ok(Measured {
        wall,
        cpu: children_cpu()? - cpu_before,
        peak_memory: watcher.join().ok().flatten(),
        status: output.status,
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    })
}

/// Runs all the contestants once in each round, so that a busy spell falls on all alike, and
/// returns the median run of each.
pub fn race<const N: usize>(
    rounds: usize,
    mut round: impl FnMut(usize) -> Result<[Measured; N]>,
) -> Result<[Measured; N]> {
    let rounds = (0..rounds).map(&mut round).collect::<Result<Vec<_>>>()?;
    Ok(std::array::from_fn(|contestant| {
        let mut runs: Vec<&Measured> = rounds.iter().map(|round| &round[contestant]).collect();
        runs.sort_by_key(|run| run.wall);
        runs[runs.len() / 2].clone()
    }))
}

/// The process's own peak, and perhaps that of each child.
fn high_water_mark(pid: u32, with_children: bool) -> Option<u64> {
    let field =
        |status: &str, name: &str| status.split_once(name)?.1.split_whitespace().next()?.parse::<u64>().ok();
    let status = |pid: &str| std::fs::read_to_string(format!("/proc/{pid}/status")).ok();
    let own = status(&pid.to_string())?;
    let everyone = std::fs::read_dir("/proc").ok().filter(|_| with_children).into_iter().flatten().flatten();
    let others = everyone.filter_map(|entry| status(entry.file_name().to_str()?));
    let children = others.filter(|other| field(other, "PPid:") == Some(pid.into()));
    Some((field(&own, "VmHWM:")? + children.filter_map(|child| field(&child, "VmHWM:")).sum::<u64>()) << 10)
}

fn children_cpu() -> Result<Duration> {
    let stat = std::fs::read_to_string("/proc/self/stat")?;
    let after_name = stat.rsplit_once(')').context("/proc/self/stat has no name")?.1;
    let user_and_system = after_name.split_whitespace().skip(13).take(2).map(str::parse::<u32>);
    Ok(CLOCK_TICK * user_and_system.sum::<Result<u32, _>>()?)
}
