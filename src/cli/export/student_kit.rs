//! `mazegrade export student-kit`.

use std::path::PathBuf;

use crate::cli::options::Author;
use crate::cli::{Exit, Options, output};
use crate::engine::Grader;
use crate::export::{Destination, student_kit};
use crate::results::points;
use crate::suite::Scope;
use crate::text;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A new or empty folder
    #[arg(value_name = "DEST")]
    destination: PathBuf,
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<Exit> {
    let (course, cache) = (options.course()?, options.cache());
    let assignment = options.select(&course)?;
    let destination = Destination::folder(&args.destination, &course)?;
    let services = options.services(&cache, &course, None, Author::User)?;
    let grader = Grader::new(assignment, &services, Scope::Visible)?;
    destination.write(&student_kit::pack(&grader)?)?;

    let suite = &grader.suite;
    output::report(format!(
        "Wrote a kit for {} in {}: {}, worth {} of {} points\n",
        assignment.name,
        text::path(&args.destination),
        text::count(suite.cases.len(), "visible case"),
        points(suite.max_score()),
        points(suite.max_score() + suite.unchecked_points()),
    ))?;
    for (key, path) in assignment.settings.paths() {
        if ["checker", "driver"].contains(&key) {
            output::note(format!("students can read the {key}, {}, in the kit", text::path(&path)));
        }
    }
    Ok(Exit::Done)
}
