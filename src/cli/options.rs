//! The options that every command takes, and what they open.

use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::output;
use crate::cache::Cache;
use crate::config::{Course, HOW_TO_NAME, Selected};
use crate::engine::Services;
use crate::exec;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Common options")]
pub struct Options {
    /// The course's settings [default: the nearest grade.toml upward from the working folder]
    #[arg(short, long, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Which assignment, when the course has several
    #[arg(short, long, global = true, value_name = "NAME")]
    pub assignment: Option<String>,
    /// How many programs to build or run at once [default: one for each core]
    #[arg(short, long, global = true, value_name = "N")]
    jobs: Option<NonZeroU16>,
    /// Where results are kept
    #[arg(long, global = true, value_name = "DIR", default_value = "results")]
    pub results: PathBuf,
    /// Build and run everything afresh, and store nothing
    #[arg(long, global = true)]
    no_cache: bool,
    /// Run programs with your own rights, able to read and change your files
    #[arg(long, global = true)]
    pub no_sandbox: bool,
}

/// Whose code a command runs, which decides what happens on a machine without a sandbox.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Author {
    /// The user's own: go ahead, and say so.
    User,
    /// Someone else's: refuse.
    Stranger,
}

impl Options {
    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(
            || std::thread::available_parallelism().map_or(1, usize::from),
            |jobs| jobs.get().into(),
        )
    }

    pub fn course(&self) -> anyhow::Result<Course> {
        Course::find(self.config.as_deref())
    }

    pub fn select<'a>(&self, course: &'a Course) -> anyhow::Result<Selected<'a>> {
        course.select(self.assignment.as_deref())
    }

    pub fn cache(&self) -> Cache {
        Cache::open(Cache::default_folder().filter(|_| !self.no_cache))
    }

    /// Where an assignment's results are.
    pub fn results_of(&self, assignment: &str) -> PathBuf {
        self.results.join(assignment)
    }

    /// Opens the runner, with the course and `submissions` out of every program's reach.
    pub fn services<'a>(
        &self,
        cache: &'a Cache,
        course: &Course,
        submissions: Option<&Path>,
        author: Author,
    ) -> anyhow::Result<Services<'a>> {
        let mut private = self.course_paths(course);
        private.push(course.folder.clone());
        private.extend(submissions.map(resolved));
        let supervisor = std::env::current_exe().context("cannot find mazegrade's own executable")?;
        let settings = exec::Settings { supervisor, jobs: self.jobs(), private };
        let runner = match (!self.no_sandbox).then(|| exec::sandboxed(&settings)) {
            Some(Ok(runner)) => runner,
            Some(Err(unavailable)) if author == Author::Stranger => bail!("{unavailable}"),
            Some(Err(_)) => {
                output::note("there is no sandbox on this machine, so the program runs with your own rights");
                exec::unprotected(&settings)?
            }
            None => exec::unprotected(&settings)?,
        };
        Ok(Services::new(runner, cache))
    }

    /// What is never part of a submission, even when it lies inside `submissions`.
    pub fn not_submitted(&self, course: &Course, submissions: &Path) -> Vec<PathBuf> {
        let submissions = resolved(submissions);
        self.course_paths(course).into_iter().filter(|path| !submissions.starts_with(path)).collect()
    }

    fn course_paths(&self, course: &Course) -> Vec<PathBuf> {
        let others = [self.results.clone(), course.document.path.clone(), course.folder.join(HOW_TO_NAME)];
        let others = others.into_iter().chain(Cache::default_folder());
        course.paths().into_iter().map(|(_, path)| path).chain(others.map(|path| resolved(&path))).collect()
    }
}

/// Absolute, and free of links if it exists.
fn resolved(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}
