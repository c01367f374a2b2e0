//! `mazegrade cases`.

mod audit;
mod bless;
mod generate;
mod show;

use super::{Exit, Options};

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
