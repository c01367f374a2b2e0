//! `mazegrade export gradebook`.

use std::path::PathBuf;

use anyhow::{Context, ensure};

use crate::cli::{Exit, Options, output};
use crate::gradebook::{self, Extent, Remark, Request};
use crate::results::store;
use crate::text;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The gradebook downloaded from Canvas, Blackboard or Brightspace, or Moodle's grading worksheet
    file: PathBuf,
    /// The column to fill: its heading, its id, or enough of its title to tell it from the others
    #[arg(long, value_name = "TEXT")]
    column: String,
    /// What the column is marked out of [default: the maximum in the gradebook]
    #[arg(long, value_name = "POINTS", value_parser = parse_maximum)]
    out_of: Option<f64>,
    /// Leave out other columns and ungraded students, so that an old download undoes no newer grade
    #[arg(long)]
    minimal: bool,
}

fn parse_maximum(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|points| (0.01..=1e6).contains(points)).ok_or("write a number above 0, like 20")
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<Exit> {
    let course = options.course()?;
    let folder = options.results_of(options.select(&course)?.name);
    let results = store::read(&folder)?;
    ensure!(
        results.provenance.shard.is_none(),
        "{} holds one shard of the class; join the shards with `mazegrade merge` first",
        text::path(&folder)
    );

    let file = text::path(&args.file);
    let bytes = std::fs::read(&args.file).with_context(|| format!("cannot read {file}"))?;
    ensure!(!bytes.is_empty(), "{file} is empty; download it again, and send the output to another file");
    let extent = if args.minimal { Extent::Minimal } else { Extent::Whole };
    let request = Request { column: &args.column, out_of: args.out_of, extent };
    let filled = gradebook::fill(&bytes, &request, &results).with_context(|| file.to_string())?;
    output::data(&filled.file)?;
    output::aside(filled.report.to_string());
    Ok(if filled.report.remarks.contains_key(&Remark::Withheld) { Exit::Withheld } else { Exit::Done })
}
