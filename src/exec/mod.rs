//! Runs one program on one input under limits.
//!
//! ```text
//! grader thread ──pipes── supervisor ──pipes── the run's processes
//! ```
//!
//! The grader fills a scratch folder and reads it back (`pool`, `scratch`). Each job slot has a
//! small, long-lived supervisor that starts the program, holds it to its limits and kills what it
//! leaves. The grader itself never forks for a run, and when it dies the supervisors clean up.
//! A supervisor is either the sandbox (`linux`) or the `portable` one, which confines nothing.

mod backstop;
mod capture;
mod environment;
mod job;
#[cfg(target_os = "linux")]
mod linux;
mod pool;
mod portable;
mod scratch;
mod signals;
mod supervisor;
mod trial;
#[cfg(unix)]
mod unix;
mod wire;
mod workspace;

use std::path::PathBuf;

pub use environment::SYSTEM_PATH;
pub use job::*;
pub use signals::signal_name;
pub use supervisor::supervise_if_asked;
pub use trial::{Promise, Trial};

use crate::fault::Fault;

#[derive(Debug, Clone)]
pub struct Settings {
    /// The mazegrade binary.
    pub supervisor: PathBuf,
    /// How many programs may run at once.
    pub jobs: usize,
    /// Paths that stay unreadable even inside a system or toolchain folder.
    pub private: Vec<PathBuf>,
}

/// Why student code cannot be contained here, and what to do about it.
#[derive(Debug, Clone, thiserror::Error)]
#[error(
    "student code cannot be contained here: {0}. For code that you trust, --no-sandbox runs it unprotected"
)]
pub struct Unavailable(String);

/// A runner that keeps every promise in `docs/sandbox.md`.
pub fn sandboxed(settings: &Settings) -> Result<Box<dyn Runner>, Unavailable> {
    #[cfg(target_os = "linux")]
    return linux::open(settings);
    #[cfg(not(target_os = "linux"))]
    let _ = settings;
    #[cfg(not(target_os = "linux"))]
    Err(Unavailable("the sandbox needs Linux; grade on a Linux machine or in a Linux container".into()))
}

/// A runner that enforces time and output limits and protects nothing.
pub fn unprotected(settings: &Settings) -> Result<Box<dyn Runner>, Fault> {
    Ok(Box::new(pool::Pool::new(settings, portable::Unconfined)))
}
