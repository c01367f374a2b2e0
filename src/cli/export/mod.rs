//! `mazegrade export`.

mod gradebook;
mod gradescope;
mod sources;
mod student_kit;

use super::{Exit, Options};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Print a downloaded gradebook with one column of scores filled in
    Gradebook(gradebook::Args),
    /// Write each student's graded files, as similarity checkers take them
    Sources(sources::Args),
    /// Write a folder with which students check their own work
    StudentKit(student_kit::Args),
    /// Write an autograder zip to upload to Gradescope
    Gradescope(gradescope::Args),
}

pub fn run(command: &Command, options: &Options) -> anyhow::Result<Exit> {
    match command {
        Command::Gradebook(args) => gradebook::run(args, options),
        Command::Sources(args) => sources::run(args, options),
        Command::StudentKit(args) => student_kit::run(args, options),
        Command::Gradescope(args) => gradescope::run(args, options),
    }
}
