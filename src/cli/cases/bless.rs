//! `mazegrade cases bless`.

use std::path::PathBuf;

use crate::authoring::Changes;
use crate::authoring::bless::{self, Plan, Source};
use crate::cli::options::Author;
use crate::cli::{Exit, Options, output};
use crate::config::Selected;
use crate::report::terminal::diff;
use crate::report::terminal::style::{BAD, GOOD, STRONG, indent, paint};
use crate::text;

/// Differences beyond these are only named.
const DIFFS_SHOWN: usize = 10;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A right program: a source file, a folder or an executable [default: the built-in maze solver]
    #[arg(long, value_name = "PATH")]
    program: Option<PathBuf>,
    /// Also replace the reference outputs that differ
    #[arg(long, alias = "force")]
    overwrite: bool,
    /// Write nothing, and exit 1 unless the reference outputs are what would be written
    #[arg(long, conflicts_with = "overwrite")]
    check: bool,
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<Exit> {
    let (course, cache) = (options.course()?, options.cache());
    let suits_solver = |one: &Selected| args.program.is_none() && one.settings.judge.is_maze();
    let mut plans = Vec::new();
    for assignment in super::assignments(&course, options, suits_solver)? {
        let plan = match &args.program {
            None => bless::plan(assignment, &Source::built_in(assignment)?)?,
            Some(path) => {
                let services = options.services(&cache, &course, Some(path), Author::User)?;
                bless::plan(assignment, &Source::program(assignment, &services, path)?)?
            }
        };
        plans.push((assignment.name, plan));
    }

    let mut report: String = plans.iter().map(|(name, plan)| describe(name, plan, args)).collect();
    let (mut changes, mut lacking, mut kept) = (Changes::default(), 0, 0);
    for (_, Plan { missing, different, .. }) in plans {
        if args.check {
            lacking += missing.len();
        } else {
            missing.into_iter().for_each(|(path, output)| changes.write(path, output));
        }
        if args.overwrite {
            different.into_iter().for_each(|one| changes.write(one.path, one.output));
        } else {
            kept += different.len();
        }
    }
    changes.apply()?;
    if kept > 0 {
        report += "No existing file was changed. To accept the changes, run this with --overwrite.\n";
    } else if lacking > 0 {
        report += "To write them, run this without --check.\n";
    }
    output::report(report)?;
    Ok(if kept + lacking == 0 { Exit::Done } else { Exit::Failures })
}

fn describe(name: &str, plan: &Plan, args: &Args) -> String {
    let missing = if args.check { "missing" } else { "written" };
    let different = if args.overwrite { "replaced" } else { "different" };
    let line = |word: &str, path: &PathBuf| format!("{word}: {}\n", text::path(path));

    let mut lines: String = plan.missing.iter().map(|(path, _)| line(missing, path)).collect();
    for (position, one) in plan.different.iter().enumerate() {
        lines += &line(different, &one.path);
        if position < DIFFS_SHOWN {
            // Its first line is a legend for students.
            let diff = diff(&one.diff);
            let rows = diff.split_once('\n').map_or("", |(_, rows)| rows);
            lines += &indent(&format!("{}  {}\n{rows}", paint(GOOD, "- old"), paint(BAD, "+ new")));
        }
    }

    let totals =
        [(plan.missing.len(), missing), (plan.different.len(), different), (plan.current, "up to date")];
    let totals = totals.into_iter().filter(|(count, _)| *count > 0).enumerate();
    let totals: Vec<String> = totals
        .map(|(position, (count, word))| match position {
            0 => format!("{} {word}", text::count(count, "reference output")),
            _ => format!("{count} {word}"),
        })
        .collect();
    format!("{}{}: {}\n", indent(&lines), paint(STRONG, name), totals.join(", "))
}
