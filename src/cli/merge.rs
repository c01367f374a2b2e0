//! `mazegrade merge`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::ensure;
use walkdir::WalkDir;

use super::{Exit, Options, output, publish};
use crate::report::terminal::style::{STRONG, paint};
use crate::results::{Results, shard, store};
use crate::text;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The --results folder of each shard
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<Exit> {
    let mut assignments: BTreeMap<String, Vec<(String, Results)>> = BTreeMap::new();
    for folder in &args.folders {
        let found = WalkDir::new(folder).max_depth(1).sort_by_file_name().into_iter().flatten();
        let found: Vec<_> = found.filter(|entry| entry.path().join(store::RESULTS_FILE).is_file()).collect();
        if found.is_empty() {
            output::note(format!("{} holds no results", text::path(folder)));
        }
        for entry in found {
            let results = store::read(entry.path())?;
            if options.assignment.as_ref().is_none_or(|name| *name == results.assignment) {
                assignments
                    .entry(results.assignment.clone())
                    .or_default()
                    .push((text::path(entry.path()), results));
            }
        }
    }
    ensure!(
        !assignments.is_empty(),
        "found nothing to merge; name the folders that `grade --shard` wrote to"
    );

    let merged = assignments.into_values().map(shard::merge).collect::<anyhow::Result<Vec<_>>>()?;
    let mut exit = Exit::Done;
    for results in merged {
        let submissions = text::count(results.submissions.len(), "submission");
        output::report(format!("{}: {submissions}\n\n", paint(STRONG, text::visible(&results.assignment))))?;
        exit = exit.max(publish::publish(&results, &options.results_of(&results.assignment))?);
    }
    Ok(exit)
}
