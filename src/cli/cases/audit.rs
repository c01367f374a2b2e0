//! `mazegrade cases audit`.

use crate::authoring::audit;
use crate::cli::options::Author;
use crate::cli::{Exit, Options, output};

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_: &Args, options: &Options) -> anyhow::Result<Exit> {
    let (course, cache) = (options.course()?, options.cache());
    let assignments = super::assignments(&course, options, |_| true)?;
    // Samples are often the work of earlier students.
    let has_samples = assignments.iter().any(|one| one.settings.samples.is_some());
    let author = if has_samples { Author::Stranger } else { Author::User };
    let services = options.services(&cache, &course, None, author)?;

    let mut exit = Exit::Done;
    for (position, assignment) in assignments.into_iter().enumerate() {
        let sections = audit::audit(assignment, &services)?;
        let gap = if position > 0 { "\n" } else { "" };
        output::report(format!("{gap}{}", audit::render(assignment.name, &sections)))?;
        if sections.iter().any(|section| !section.problems.is_empty()) {
            exit = Exit::Failures;
        }
    }
    Ok(exit)
}
