//! `mazegrade export sources`.

use crate::cli::{Exit, Options};

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: &Args, _options: &Options) -> anyhow::Result<Exit> {
    anyhow::bail!("`export sources` is not available yet")
}
