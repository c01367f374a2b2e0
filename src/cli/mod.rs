//! The command line. Each command has its own file, with its arguments and a `run`.

mod cases;
mod check;
mod doctor;
mod export;
mod grade;
mod init;
mod merge;
mod options;
mod output;
mod publish;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use options::Options;

/// Grades programs against input/output cases, safely and fast.
#[derive(Debug, Parser)]
#[command(name = "mazegrade", version, max_term_width = 100, after_help = EXIT_CODES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Grade a class: a folder or archive in which each entry is one submission
    Grade(grade::Args),
    /// Grade one submission on the visible cases, and say what to fix first
    Check(check::Args),
    /// Start a course folder from a template
    Init(init::Args),
    /// Make cases, write reference outputs, measure the suite or draw a case
    #[command(subcommand)]
    Cases(cases::Command),
    /// Hand grades and material to other tools and people
    #[command(subcommand)]
    Export(export::Command),
    /// Join the results of `grade --shard K/N`
    Merge(merge::Args),
    /// Show the toolchains found, and try each protection on this machine
    Doctor(doctor::Args),
    /// Print the JSON Schema of grade.toml
    Schema,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

const EXIT_CODES: &str = "\
Exit codes:
  0  done (for grade, even when students fail; for check, passed)
  1  check or cases audit found failures
  2  bad usage or configuration
  3  some grade was withheld";

/// In order of seriousness.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Done = 0,
    Failures = 1,
    BadUsage = 2,
    Withheld = 3,
}

pub fn main() -> ExitCode {
    let exit = run(Cli::parse()).unwrap_or_else(|error| output::report_error(&error));
    ExitCode::from(exit as u8)
}

fn run(Cli { command, options }: Cli) -> anyhow::Result<Exit> {
    rayon::ThreadPoolBuilder::new().num_threads(options.jobs()).stack_size(16 << 20).build_global()?;
    match command {
        Command::Grade(args) => grade::run(&args, &options),
        Command::Check(args) => check::run(&args, &options),
        Command::Init(args) => init::run(&args),
        Command::Cases(command) => cases::run(&command, &options),
        Command::Export(command) => export::run(&command, &options),
        Command::Merge(args) => merge::run(&args, &options),
        Command::Doctor(args) => doctor::run(&args, &options),
        Command::Schema => {
            let schema = schemars::schema_for!(crate::config::CourseFile);
            output::data(serde_json::to_string_pretty(&schema)? + "\n")?;
            Ok(Exit::Done)
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "mazegrade", &mut script);
            output::data(script)?;
            Ok(Exit::Done)
        }
    }
}
