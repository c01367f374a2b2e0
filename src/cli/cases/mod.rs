//! `mazegrade cases`.

mod audit;
mod bless;
mod generate;
mod show;

use super::{Exit, Options};
use crate::config::{Course, Selected};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Make fresh mazes from a seed
    Generate(generate::Args),
    /// Write reference outputs, from the built-in solver or from your own program
    Bless(bless::Args),
    /// Ask whether the suite would catch a wrong program and pass every right one
    Audit(audit::Args),
    /// Draw one case
    Show(show::Args),
}

pub fn run(command: &Command, options: &Options) -> anyhow::Result<Exit> {
    match command {
        Command::Generate(args) => generate::run(args, options),
        Command::Bless(args) => bless::run(args, options),
        Command::Audit(args) => audit::run(args, options),
        Command::Show(args) => show::run(args, options),
    }
}

/// The assignment that the user named, or else all those that the command `suits`.
fn assignments<'a>(
    course: &'a Course,
    options: &Options,
    suits: impl Fn(&Selected<'a>) -> bool,
) -> anyhow::Result<Vec<Selected<'a>>> {
    let suited: Vec<_> = course.assignments().filter(suits).collect();
    Ok(if options.assignment.is_some() || suited.is_empty() { vec![options.select(course)?] } else { suited })
}
