//! `mazegrade export sources`.

use std::path::PathBuf;

use crate::cli::grade::Roll;
use crate::cli::options::Author;
use crate::cli::{Exit, Options, output};
use crate::engine;
use crate::export::Destination;
use crate::export::sources::{self, Work};
use crate::report::terminal::table::{Align, table};
use crate::text;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A new or empty folder
    #[arg(value_name = "DEST")]
    destination: PathBuf,
    /// A folder or archive, or a learning platform's download [default: `submissions` in grade.toml]
    submissions: Option<PathBuf>,
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<Exit> {
    let (course, cache) = (options.course()?, options.cache());
    let assignment = options.select(&course)?;
    let destination = Destination::folder(&args.destination, &course)?;
    let submissions = args.submissions.as_deref();
    // Choosing between a student's programs builds and runs them.
    let services = options.services(&cache, &course, submissions, Author::Stranger)?;
    let Roll { grader, class, policy } = Roll::take(assignment, submissions, &services, options)?;

    let entries = Vec::from_iter(&class.entries);
    let found = engine::in_parallel(&entries, |entry| Work::of(entry, &grader, &policy));
    let exit = if found.iter().any(Result::is_err) { Exit::Withheld } else { Exit::Done };
    let (mut exported, mut left_out) = (Vec::new(), Vec::new());
    for (entry, work) in entries.iter().zip(found) {
        match work.unwrap_or_else(|withheld| Err(format!("withheld: {}", withheld.reason))) {
            Ok(work) => exported.push(work),
            Err(reason) => left_out.push([text::visible(&entry.id), text::visible(reason)]),
        }
    }
    destination.write(&sources::pack(&exported, grader.builder.provided())?)?;

    let (students, folder) = (text::count(exported.len(), "submission"), text::path(&args.destination));
    output::report(format!("Wrote the graded files of {students} in {folder}\n"))?;
    if !left_out.is_empty() {
        output::report(format!("\nLeft out:\n{}", table([Align::Left; 2], &left_out)))?;
    }
    Ok(exit)
}
