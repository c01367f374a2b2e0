//! `mazegrade cases show`.

use crate::authoring::show;
use crate::cli::{Exit, Options, output};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The case's id, its name alone, or the path of its input
    id: String,
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<Exit> {
    let course = options.course()?;
    output::report(show::case(options.select(&course)?, &args.id)?)?;
    Ok(Exit::Done)
}
