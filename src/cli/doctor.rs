//! `mazegrade doctor`.

use crate::cli::{Exit, Options};

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: &Args, _options: &Options) -> anyhow::Result<Exit> {
    anyhow::bail!("`doctor` is not available yet")
}
