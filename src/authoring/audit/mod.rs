//! Would this suite catch a wrong program, and pass every right one?

mod cases;
mod faults;
mod lazy;
mod limits;
mod report;
mod samples;

pub use report::{Section, render};

use crate::config::Selected;
use crate::engine::{Grader, Services};
use crate::suite::{Scope, Suite};

/// Fails only if the suite cannot be read at all.
pub fn audit<'a>(assignment: Selected<'a>, services: &'a Services<'a>) -> anyhow::Result<Vec<Section>> {
    assignment.require_paths(&["provided", "driver", "samples"])?;
    let panel = services.panel(assignment)?;
    let suite = Suite::read(assignment, &panel, Scope::All)?;
    let grader = Grader::with_suite(assignment, services, panel, suite)?;
    let tutor = grader.panel.tutor.as_deref();

    let mut sections = vec![cases::references(&grader)?, cases::duplicates(&grader)];
    sections.extend(tutor.map(|tutor| cases::fairness(&grader.suite, tutor)));
    sections.extend(tutor.map(|tutor| faults::catalogue(&grader, tutor)).transpose()?);
    let (samples, timings) = samples::run(&grader)?;
    sections.extend([samples, limits::margins(&grader, timings), lazy::earnings(&grader)]);
    Ok(sections)
}
