//! One program under test, with the cached record of its runs.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Execution, Grader, Run, execute};
use crate::build::{Program, Recipe, Variant};
use crate::cache::{Cache, Key};
use crate::fault::Fault;
use crate::judge::Answer;
use crate::results::{Build, Transcript};
use crate::suite::Case;

/// About how much work an interrupted command loses for each program.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);
/// Past this many runs beyond the suite's, a record is mostly of cases that are gone.
const SPARE_RUNS: usize = 2000;

/// Why a submission has no grade.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{reason}")]
pub struct Withheld {
    /// Safe to show to the student.
    pub reason: String,
    pub for_staff: Option<String>,
}

impl From<Fault> for Withheld {
    fn from(fault: Fault) -> Self {
        Self { reason: fault.0, for_staff: None }
    }
}

pub struct Subject<'a> {
    grader: &'a Grader<'a>,
    pub recipe: Recipe,
    variant: Variant,
    program: Option<Program>,
    journal: Mutex<Journal<'a>>,
}

/// One cache entry holds all that is known of a program.
#[derive(Serialize, Deserialize)]
struct Record {
    build: Build,
    builds: bool,
    runs: BTreeMap<Key, Arc<Run>>,
}

struct Journal<'a> {
    record: Record,
    /// `None` when the build must not be remembered.
    home: Option<(&'a Cache, Key)>,
    unsaved_since: Option<Instant>,
    save_interval: Duration,
    /// Runs that hold for this command but must not be cached.
    slept: BTreeMap<Key, Arc<Run>>,
}

impl<'a> Subject<'a> {
    /// Builds the program, unless the cache already knows how that goes.
    pub fn new(grader: &'a Grader<'a>, recipe: Recipe, variant: Variant) -> Result<Self, Fault> {
        let (settings, services) = (grader.settings(), grader.services);
        let key = Key::builder("runs")
            .value(&grader.builder.key(&recipe, variant)?)
            .value(&(&settings.args, &settings.time_allowance, services.runner.protection().name()))
            .finish();
        let mut home = Some((services.cache, key));
        let known = services.cache.get::<Record>(key);
        let (mut program, mut unsaved_since) = (None, None);
        let record = match known.filter(|record| record.runs.len() < grader.suite.cases.len() + SPARE_RUNS) {
            Some(record) => record,
            None => {
                services.work.programs.fetch_add(1, Relaxed);
                let built = grader.builder.build(&recipe, variant)?;
                (program, unsaved_since) = (built.program, Some(Instant::now()));
                home = home.filter(|_| built.cacheable);
                Record { build: built.report, builds: program.is_some(), runs: BTreeMap::new() }
            }
        };
        let journal = Mutex::new(Journal {
            record,
            home,
            unsaved_since,
            save_interval: SAVE_INTERVAL,
            slept: BTreeMap::new(),
        });
        Ok(Self { grader, recipe, variant, program, journal })
    }

    pub fn builds(&self) -> bool {
        self.journal().record.builds
    }

    pub fn build_report(&self) -> Build {
        self.journal().record.build.clone()
    }

    /// Runs a program that builds on each case, in parallel. The runs are in the cases' order.
    pub fn run(&mut self, cases: &[&Case]) -> Result<Vec<Arc<Run>>, Withheld> {
        let journal = self.journal();
        let mut missing: Vec<&Case> =
            cases.iter().copied().filter(|case| journal.find(case).is_none()).collect();
        drop(journal);
        let work = &self.grader.services.work;
        work.cached_runs.fetch_add(cases.len() - missing.len(), Relaxed);

        if !missing.is_empty() {
            self.ensure_program()?;
            missing.sort_by_key(|case| Reverse(case.input.len()));
            missing.par_iter().with_max_len(1).try_for_each(|case| {
                let run = self.execute(case).and_then(|execution| Run::judge(case, &execution, self.variant));
                let run = run.map_err(|fault| withhold(case, fault))?;
                work.runs.fetch_add(1, Relaxed);
                self.journal().add(case.key, run);
                Ok::<(), Withheld>(())
            })?;
        }
        let journal = self.journal();
        Ok(cases.iter().map(|case| journal.find(case).expect("every case has now been run")).collect())
    }

    /// Runs a program that builds on one case, cached or not, and keeps all that it writes.
    pub fn transcribe(&mut self, case: &Case) -> Result<Transcript, Fault> {
        self.ensure_program()?;
        let execution = self.execute(case)?;
        self.journal().add(case.key, Run::judge(case, &execution, self.variant)?);
        let Answer { output, messages } = execution.answer();
        let (output, messages) = (output.map(<[u8]>::to_vec), messages.unwrap_or_default().to_vec());
        Ok(Transcript { output, messages, stderr: execution.outcome.stderr })
    }

    fn ensure_program(&mut self) -> Result<(), Fault> {
        if self.program.is_none() {
            self.grader.services.work.programs.fetch_add(1, Relaxed);
            let built = self.grader.builder.build(&self.recipe, self.variant)?;
            let failed =
                || Fault("the program built before but not this time; try again with --no-cache".into());
            self.program = Some(built.program.ok_or_else(failed)?);
        }
        Ok(())
    }

    fn execute(&self, case: &Case) -> Result<Execution, Fault> {
        let program = self.program.as_ref().expect("the program is built before any run");
        execute(&*self.grader.services.runner, self.grader.settings(), program, &case.input, case.limits)
    }

    fn journal(&self) -> std::sync::MutexGuard<'_, Journal<'a>> {
        self.journal.lock().expect("nothing panics while it holds the journal")
    }
}

fn withhold(case: &Case, fault: Fault) -> Withheld {
    let in_full = format!("{} could not be judged: {fault}", case.id);
    if case.hidden {
        Withheld { reason: "a hidden case could not be judged".into(), for_staff: Some(in_full) }
    } else {
        Fault(in_full).into()
    }
}

impl Journal<'_> {
    fn find(&self, case: &Case) -> Option<Arc<Run>> {
        self.record.runs.get(&case.key).or_else(|| self.slept.get(&case.key)).cloned()
    }

    fn add(&mut self, key: Key, run: Run) {
        if run.slept {
            self.slept.insert(key, Arc::new(run));
            return;
        }
        self.record.runs.insert(key, Arc::new(run));
        if self.unsaved_since.get_or_insert_with(Instant::now).elapsed() > self.save_interval {
            let started = Instant::now();
            self.save();
            // The whole record is written each time, so a large one is saved less often.
            self.save_interval = SAVE_INTERVAL.max(started.elapsed() * 20);
        }
    }

    fn save(&mut self) {
        if let (Some((cache, key)), Some(_)) = (self.home, self.unsaved_since.take()) {
            cache.put(key, &self.record);
        }
    }
}

impl Drop for Journal<'_> {
    fn drop(&mut self) {
        self.save();
    }
}
