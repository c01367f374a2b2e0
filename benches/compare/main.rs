//! Times mazegrade beside its fastest alternative, on classes generated from a seed.
//!
//! `cargo bench` runs every section; `cargo bench -- NAME…` runs the named ones.
//! docs/performance.md has the method.

mod classes;
mod extras;
mod lab;
mod measure;
mod report;
mod solvers;
mod throughput;

use anyhow::{Result, ensure};
use clap::Parser;

use lab::Lab;

type Section = fn(&Lab) -> Result<()>;

const SECTIONS: [(&str, Section); 8] = [
    ("sources", throughput::sources),
    ("executables", throughput::executables),
    ("check", throughput::check_after_an_edit),
    ("scale", throughput::scale),
    ("looping", extras::looping),
    ("extras", extras::diagnosis_rules_and_memory),
    ("solvers", solvers::reference_solvers),
    ("judging", solvers::judging_a_large_wrong_answer),
];

#[derive(Parser)]
struct Args {
    /// Sections to run [default: all]
    #[arg(value_parser = SECTIONS.map(|(name, _)| name))]
    sections: Vec<String>,
    /// Decides every maze and every submission
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Each figure is the median of this many runs, taken in turn with its baseline
    #[arg(long, default_value_t = 3)]
    rounds: usize,
    /// `cargo bench` passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    ensure!(cfg!(target_os = "linux"), "the benchmark needs Linux, for the sandbox");
    let lab = Lab::new(args.seed, args.rounds.max(1))?;
    println!("seed {}, {} jobs, median of {} rounds\n", lab.seed, lab.jobs, lab.rounds);
    report::heading();
    for (name, section) in SECTIONS {
        if args.sections.is_empty() || args.sections.iter().any(|chosen| chosen == name) {
            section(&lab)?;
        }
    }
    Ok(())
}
