//! `mazegrade export gradescope`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;

use crate::cli::options::Author;
use crate::cli::{Exit, Options, output};
use crate::config::units::Time;
use crate::engine::Grader;
use crate::export::Destination;
use crate::export::gradescope::{self, Binary, Package};
use crate::results::points;
use crate::suite::Scope;
use crate::text;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The zip to write
    #[arg(value_name = "DEST")]
    destination: PathBuf,
    /// A mazegrade binary for x86-64 Linux [default: this one]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    /// An Ubuntu package to install besides the toolchains; may be repeated
    #[arg(long = "package", value_name = "NAME")]
    packages: Vec<Package>,
    /// The autograder timeout that is set on Gradescope
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = parse_timeout)]
    timeout: Duration,
}

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    let timeout = Time::try_from(text.to_owned()).ok().map(|time| time.0);
    timeout.filter(|timeout| timeout.as_secs() > 0).ok_or("write at least a second, with its unit, like 20m")
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<Exit> {
    let (course, cache) = (options.course()?, options.cache());
    let assignment = options.select(&course)?;
    let destination = Destination::zip(&args.destination, &course)?;
    let binary = args.binary.clone().map_or_else(std::env::current_exe, Ok);
    let binary = Binary::read(&binary.context("cannot find mazegrade's own executable")?)?;
    let services = options.services(&cache, &course, None, Author::User)?;
    let grader = Grader::new(assignment, &services, Scope::All)?;
    let packages = gradescope::needed(&grader, &args.packages)?;
    destination.write(&gradescope::pack(&grader, binary, &packages, args.timeout)?)?;

    let installed = text::list(packages.iter().map(Package::name));
    output::report(format!(
        "Wrote {} for {}: {}, and a setup that installs {}\n\
         On Gradescope, set the autograder's points to {}. The zip holds the answers: keep it from students.\n",
        text::path(&args.destination),
        assignment.name,
        text::count(grader.suite.cases.len(), "case"),
        if installed.is_empty() { "nothing" } else { &installed },
        points(grader.suite.max_score()),
    ))?;
    let settings = assignment.settings;
    if settings.late.is_some() || settings.adjustments.is_some() || settings.repairs.is_some() {
        output::note(
            "late penalties, adjustments and repairs do not apply on Gradescope; \
             to apply them, export the submissions from there and run `mazegrade grade`",
        );
    }
    Ok(Exit::Done)
}
