//! Prints each result as a row of a Markdown table.

use std::time::Duration;

use crate::measure::Measured;

#[derive(Debug, Clone, Copy)]
pub enum Target {
    /// At least this many times faster than the baseline.
    Faster(f64),
    /// At most this many times the baseline's time.
    Within(f64),
    None,
}

pub fn heading() {
    println!("| work | mazegrade | peak memory | baseline | its time | result | target |");
    println!("|---|--:|--:|---|--:|---|---|");
}

pub fn row(work: &str, ours: &Measured, (baseline, theirs): (&str, &Measured), target: Target) {
    let share = ours.wall.as_secs_f64() / theirs.wall.as_secs_f64();
    let (result, goal) = match target {
        Target::Faster(times) => {
            (format!("{:.2}× faster", 1.0 / share), judged(&format!("{times}×"), 1.0 / share >= times))
        }
        Target::Within(times) if times < 1.0 => {
            (format!("{:.1}% of it", share * 100.0), judged(&format!("{}%", times * 100.0), share <= times))
        }
        Target::Within(times) => {
            (format!("{share:.2}× its time"), judged(&format!("{times}×"), share <= times))
        }
        Target::None if share < 0.2 => (format!("{:.1}% of it", share * 100.0), String::new()),
        Target::None => (format!("{share:.2}× its time"), String::new()),
    };
    let (time, memory, their_time) = (seconds(ours.wall), megabytes(ours.peak_memory), seconds(theirs.wall));
    println!("| {work} | {time} | {memory} | {baseline} | {their_time} | {result} | {goal} |");
}

/// A figure that is held to a fixed bound, not to a baseline.
pub fn bounded(work: &str, ours: &Measured, result: &str, (bound, is_met): (&str, bool)) {
    let (time, memory) = (seconds(ours.wall), megabytes(ours.peak_memory));
    println!("| {work} | {time} | {memory} | | | {result} | {} |", judged(bound, is_met));
}

pub fn seconds(time: Duration) -> String {
    let digits = if time < Duration::from_secs(1) { 3 } else { 2 };
    format!("{:.digits$} s", time.as_secs_f64())
}

pub fn megabytes(bytes: Option<u64>) -> String {
    bytes.map(|bytes| format!("{} MB", bytes.div_ceil(1_000_000))).unwrap_or_default()
}

fn judged(target: &str, is_met: bool) -> String {
    format!("{target}: {}", if is_met { "met" } else { "**missed**" })
}
