//! What every assignment of one command shares.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use crate::build::{Builder, Program, Recipe, Toolchains, Variant};
use crate::cache::{Cache, Key};
use crate::config::{Assignment, Selected};
use crate::exec::Runner;
use crate::fault::{Fault, OrFault};
use crate::files::File;
use crate::intake;
use crate::judge::{Checker, Panel};
use crate::text;

pub struct Services<'a> {
    pub runner: Arc<dyn Runner>,
    pub cache: &'a Cache,
    pub toolchains: Toolchains<'a>,
    pub work: Work,
}

/// How much was done, and how much the cache spared.
#[derive(Debug, Default)]
pub struct Work {
    /// Programs that were built, in whole or from cached parts, because something had to run.
    pub programs: AtomicUsize,
    pub runs: AtomicUsize,
    pub cached_runs: AtomicUsize,
}

/// Why one of the instructor's own programs cannot be run.
#[derive(Debug, thiserror::Error)]
pub enum Unbuildable {
    /// The program is at fault.
    #[error("{0}")]
    Broken(String),
    #[error(transparent)]
    Fault(#[from] Fault),
}

impl<'a> Services<'a> {
    pub fn new(runner: Box<dyn Runner>, cache: &'a Cache) -> Self {
        Self { runner: runner.into(), toolchains: Toolchains::new(cache), cache, work: Work::default() }
    }

    pub fn builder(&'a self, settings: &'a Assignment) -> Result<Builder<'a>, Fault> {
        Builder::new(settings, &*self.runner, self.cache, &self.toolchains)
    }

    pub fn panel(&self, assignment: Selected<'_>) -> anyhow::Result<Panel> {
        let settings = assignment.settings;
        Panel::new(settings, || {
            assignment.require_paths(&["checker"])?;
            let path = settings.checker.as_ref().expect("a checker judge was validated to have a checker");
            let program = match self.build_staff_program(settings, path) {
                Ok(program) => Ok(program),
                Err(Unbuildable::Fault(fault)) => Err(Fault(format!("cannot build the checker: {fault}"))),
                Err(Unbuildable::Broken(error)) => {
                    return Err(assignment
                        .mistake(&["checker"], "the checker does not build", &error)
                        .into());
                }
            };
            Ok(Checker::new(settings, program, self.runner.clone()))
        })
    }

    /// Works out which files make a checker or a reference program.
    pub fn find_staff_program(
        &self,
        settings: &Assignment,
        path: &Path,
    ) -> Result<(Builder<'_>, Recipe), Unbuildable> {
        let mut files = intake::single(path, &[]).or_fault("cannot read it")?.load()?.files;
        files.extend(headers_beside(path)?);
        let builder = Builder::for_checker(settings, &*self.runner, self.cache, &self.toolchains)?;
        let mut candidates = builder.find(&files)?.candidates;
        let (Some(recipe), None) = (candidates.pop(), candidates.pop()) else {
            return Err(Unbuildable::Broken(format!("{} must hold exactly one program", text::path(path))));
        };
        Ok((builder, recipe))
    }

    /// Builds a checker or a reference program. The key covers what it was built from.
    pub fn build_staff_program(
        &self,
        settings: &Assignment,
        path: &Path,
    ) -> Result<(Program, Key), Unbuildable> {
        let (builder, recipe) = self.find_staff_program(settings, path)?;
        let built = builder.build(&recipe, Variant::Plain)?;
        let error = built.report.error.map(|error| error.to_string()).unwrap_or_default();
        Ok((built.program.ok_or(Unbuildable::Broken(error))?, builder.key(&recipe, Variant::Plain)?))
    }
}

/// A checker in one file usually includes `testlib.h` or `validate.h` from its own folder.
fn headers_beside(path: &Path) -> Result<Vec<File>, Fault> {
    let Some(folder) = path.parent().filter(|_| path.is_file()) else { return Ok(Vec::new()) };
    let cannot_read = format!("cannot read {}", text::path(folder));
    let mut headers = Vec::new();
    for entry in walkdir::WalkDir::new(folder).min_depth(1).max_depth(1).sort_by_file_name() {
        let entry = entry.or_fault(&cannot_read)?;
        if entry.path().extension().is_some_and(|extension| extension == "h" || extension == "hpp") {
            let bytes = std::fs::read(entry.path()).or_fault(&cannot_read)?;
            headers.push(File::new(entry.file_name().to_string_lossy(), bytes));
        }
    }
    Ok(headers)
}
