//! The memory check: which cases it runs, and what the sanitizers' reports mean.

mod address;
mod choose;
mod explain;
mod merge;
mod trace;
mod undefined;

pub use choose::choose;
pub use explain::explain;
pub use merge::report;

/// The kinds of finding.
const ERROR: &str = "memory-error";
const LEAK: &str = "leak";
/// An exception, a failed assertion or an abort: worth explaining, but no misuse of memory.
const CRASH: &str = "crash";

/// The text after the first `start`, up to the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}
