//! The scratch folder in which everything is generated and run.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use mazegrade::config::JudgeKind;
use mazegrade::config::generate::{Generate, Shape};
use mazegrade::maze;
use mazegrade::results::{Results, Verdict, store};

use crate::measure::{Measured, measure};

pub const CASES: usize = 200;

/// `SUBMISSION CASE` for each case that a submission passed.
pub type Passes = BTreeSet<String>;

pub struct Lab {
    folder: tempfile::TempDir,
    pub seed: u64,
    pub rounds: usize,
    pub jobs: usize,
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

impl Lab {
    /// A course of small DFS cases. Their one right answer lets `cmp` judge them too.
    pub fn new(seed: u64, rounds: usize) -> Result<Self> {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
        let lab = Self { folder, seed, rounds, jobs: std::thread::available_parallelism()?.get() };
        let shapes = [Shape::Perfect, Shape::Looped, Shape::Sparse, Shape::Blocked];
        for shape in shapes {
            let recipe = Generate { shape, size: [7, 9], count: (CASES / shapes.len()) as u32, seed };
            for case in maze::generate::cases(JudgeKind::MazeDfs, &recipe)? {
                lab.write_case(case.path.trim_end_matches(".in"), &case.bytes)?;
            }
        }
        lab.configure("")?;
        Ok(lab)
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.folder.path().join(relative)
    }

    pub fn write(&self, relative: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        Ok(fs::write(path, contents)?)
    }

    pub fn write_case(&self, name: &str, input: &[u8]) -> Result<()> {
        self.write(&format!("cases/all/{name}.in"), input)?;
        let mut solver = self.command(env!("CARGO_BIN_EXE_maze-dfs"));
        let solved = solver.stdin(fs::File::open(self.path(&format!("cases/all/{name}.in")))?).output()?;
        self.write(&format!("cases/all/{name}.out"), solved.stdout)
    }

    /// Writes `grade.toml` with nothing switched on that the baseline lacks, and then `more`.
    pub fn configure(&self, more: &str) -> Result<()> {
        let diagnose = if more.contains("diagnose") { "" } else { "diagnose = false" };
        let provided =
            ["location", "maze", "stack"].map(|name| repository(&format!("provided/dfs/{name}-proj1.h")));
        let table = "[assignments.dfs]\njudge = \"maze-dfs\"\ncases = \"cases\"";
        self.write("grade.toml", format!("{table}\nprovided = {provided:?}\n{diagnose}\n{more}\n"))
    }

    pub fn remove(&self, relative: &str) -> Result<()> {
        if self.path(relative).exists() {
            fs::remove_dir_all(self.path(relative))?;
        }
        Ok(())
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder.path()).env("XDG_CACHE_HOME", self.path("cache"));
        // Cargo points this at its own folders, which would slow down every start of a baseline.
        command.env_remove("LD_LIBRARY_PATH");
        command
    }

    pub fn mazegrade(&self, args: &[&str]) -> Result<Measured> {
        measure(self.command(env!("CARGO_BIN_EXE_mazegrade")).args(args))
    }

    pub fn grade(&self, class: &str) -> Result<Measured> {
        self.mazegrade(&["grade", class])?.succeeded()
    }

    pub fn grade_cold(&self, class: &str) -> Result<Measured> {
        self.remove("cache")?;
        self.remove("results")?;
        self.grade(class)
    }

    /// Runs one of the shell baselines on `submissions`.
    pub fn baseline(&self, script: &str, submissions: &[PathBuf]) -> Result<Measured> {
        self.remove("built")?;
        let mut command = self.command("bash");
        command.arg(repository("benches/compare/programs").join(script)).args(submissions);
        measure(command.env("JOBS", self.jobs.to_string()).env("INCLUDE", repository("provided/dfs")))?
            .succeeded()
    }

    /// Fails unless the last `grade` was sandboxed and passed exactly what the pipeline passed.
    pub fn require_agreement(&self, pipeline: &Measured) -> Result<()> {
        let results = self.results()?;
        ensure!(results.provenance.protection != "none", "the sandbox was off");
        let ours = results.submissions.iter().flat_map(|submission| {
            let passed = submission.cases.iter().filter(|case| case.verdict == Verdict::Pass);
            passed.map(|case| format!("{} {}", submission.id, case.id))
        });
        let theirs: Passes = pipeline.stdout.lines().map(String::from).collect();
        ensure!(ours.collect::<Passes>() == theirs, "mazegrade and the pipeline disagree");
        Ok(())
    }

    pub fn require_all_passed(&self, pipeline: &Measured, submissions: usize) -> Result<()> {
        ensure!(pipeline.stdout.lines().count() == submissions * CASES, "a correct submission failed");
        self.require_agreement(pipeline)
    }

    pub fn results(&self) -> Result<Results> {
        store::read(&self.path("results/dfs"))
    }

    pub fn compile(&self, source: &str, flags: &[&str], output: &str) -> Result<PathBuf> {
        let compiler = if source.ends_with(".c") { "gcc" } else { "g++" };
        let mut command = self.command(compiler);
        measure(command.arg(repository(source)).args(flags).args(["-o", output]))?.succeeded()?;
        Ok(self.path(output))
    }
}
