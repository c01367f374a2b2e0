//! Works out what the reference outputs should be, without trusting those that are there.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, bail, ensure};
use rayon::prelude::*;

use super::references::{self, Shelf, Solver};
use crate::build::{Program, Variant};
use crate::config::{Assignment, Selected};
use crate::engine::{self, Services};
use crate::judge::{Panel, diff::diff};
use crate::results::{Diff, Verdict};
use crate::suite::{self, CaseFiles};
use crate::{intake, text};

/// What writes the outputs.
pub struct Source<'a>(Kind<'a>);

enum Kind<'a> {
    BuiltIn(Solver),
    Program { program: Box<Program>, panel: Panel, services: &'a Services<'a> },
}

#[derive(Default)]
pub struct Plan {
    pub current: usize,
    pub missing: Vec<(PathBuf, Vec<u8>)>,
    pub different: Vec<Difference>,
}

pub struct Difference {
    pub path: PathBuf,
    pub output: Vec<u8>,
    /// From the file to `output`.
    pub diff: Diff,
}

impl<'a> Source<'a> {
    pub fn built_in(assignment: Selected<'_>) -> anyhow::Result<Self> {
        let solver = Solver::of(assignment.settings).with_context(|| {
            format!(
                "only mazes have a built-in solver; name a right program for {} with --program",
                assignment.name
            )
        })?;
        Ok(Self(Kind::BuiltIn(solver)))
    }

    pub fn program(
        assignment: Selected<'a>,
        services: &'a Services<'a>,
        path: &Path,
    ) -> anyhow::Result<Self> {
        assignment.require_paths(&["provided", "driver"])?;
        let panel = services.panel(assignment)?;
        let program = build(assignment.settings, services, path)?;
        Ok(Self(Kind::Program { program: Box::new(program), panel, services }))
    }

    fn output(&self, settings: &Assignment, case: &CaseFiles) -> anyhow::Result<Vec<u8>> {
        let input = suite::read_case_file(settings, &case.input)?;
        let (program, panel, services) = match &self.0 {
            Kind::BuiltIn(solver) => return solver.solve(input),
            Kind::Program { program, panel, services } => (program, panel, services),
        };
        let execution =
            engine::execute(&*services.runner, settings, program, &input, settings.limits_of(&case.id))?;
        if let Some((_, reason)) = &execution.failure {
            bail!("{reason}");
        }
        let output = execution.answer().output.unwrap_or_default();
        let judgement = panel.judge.prepare(input, Some(Arc::from(output)))?.judge(execution.answer())?;
        ensure!(
            judgement.verdict == Verdict::Pass,
            "the judge rejects the program's output: {}",
            judgement.staff_note.unwrap_or(judgement.reason)
        );
        Ok(output.to_vec())
    }
}

/// Builds it as a submission, with the provided files and the driver. One in a language that
/// students may not use is built on its own.
fn build(settings: &Assignment, services: &Services<'_>, path: &Path) -> anyhow::Result<Program> {
    let does_not_build = || format!("{} does not build", text::path(path));
    let builder = services.builder(settings)?;
    let search = builder.find(&intake::single(path, &[])?.load()?.files)?;
    let recipe = match &search.candidates[..] {
        [recipe] => recipe,
        [] if settings.driver.is_none() => {
            return Ok(services
                .build_staff_program(settings, &std::path::absolute(path)?)
                .with_context(does_not_build)?
                .0);
        }
        _ => bail!("{} must hold exactly one program for this assignment", text::path(path)),
    };
    let built = builder.build(recipe, Variant::Plain)?;
    let error = built.report.error.map(|error| error.to_string()).unwrap_or_default();
    built.program.with_context(|| format!("{}: {error}", does_not_build()))
}

/// Fails unless `source` gives every case an output that the judge accepts.
pub fn plan(assignment: Selected<'_>, source: &Source<'_>) -> anyhow::Result<Plan> {
    let (settings, cases) = (assignment.settings, suite::list(assignment)?);
    ensure!(
        !cases.is_empty(),
        "{} holds no cases; a case is a file whose name ends in .in",
        text::path(&settings.cases)
    );
    // Nothing is written after a failure, so the rest need not run.
    let first_failure = AtomicUsize::new(usize::MAX);
    let attempt = |(index, case): (usize, &CaseFiles)| {
        let output = (index < first_failure.load(Relaxed)).then(|| source.output(settings, case))?;
        Some(output.inspect_err(|_| _ = first_failure.fetch_min(index, Relaxed)))
    };
    let outputs: Vec<_> = cases.par_iter().enumerate().filter_map(attempt).collect();

    let shelf = Shelf::of(settings, &cases);
    let mut plan = Plan::default();
    for (case, output) in cases.iter().zip(outputs) {
        let output =
            output.with_context(|| format!("nothing was written, because of {}", text::path(&case.input)))?;
        let Some(path) = &case.reference else {
            plan.missing.push((shelf.place(&case.id), output));
            continue;
        };
        let as_read = if settings.compare.exact { output.clone() } else { suite::tidy(output.clone()) };
        match diff(&suite::read_case_file(settings, path)?, &as_read) {
            None => plan.current += 1,
            Some(diff) => {
                plan.different.extend(references::with_twin(path).into_iter().map(|path| Difference {
                    path,
                    output: output.clone(),
                    diff: diff.clone(),
                }))
            }
        }
    }
    Ok(plan)
}
