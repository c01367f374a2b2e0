//! `mazegrade grade`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::options::Author;
use super::{Exit, Options, output, publish};
use crate::config::{Course, Selected};
use crate::engine::{self, Event, Grader, Services};
use crate::intake::{self, Class, Entry};
use crate::policy::Policy;
use crate::report::terminal::style::{FAINT, STRONG, paint};
use crate::report::terminal::table::{Align, table};
use crate::results::Shard;
use crate::suite::Scope;
use crate::text;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A folder or archive, or a learning platform's download [default: `submissions` in grade.toml]
    submissions: Option<PathBuf>,
    /// List who was found and what would be built, and grade nothing
    #[arg(long)]
    dry_run: bool,
    /// Grade only part K of N of the class, for `merge` to join
    #[arg(long, value_name = "K/N", value_parser = parse_shard)]
    shard: Option<(u32, u32)>,
}

fn parse_shard(text: &str) -> Result<(u32, u32), &'static str> {
    let numbers =
        text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
    let is_valid = |(index, count): &(u32, u32)| (1..=*count).contains(index) && *count <= 100_000;
    numbers.filter(is_valid).ok_or("write it like 2/8, with K from 1 to N, and N at most 100000")
}

/// One assignment's class, checked and ready to grade.
pub struct Roll<'a> {
    pub grader: Grader<'a>,
    pub class: Class,
    pub policy: Policy,
}

impl<'a> Roll<'a> {
    /// `submissions` replaces the assignment's own.
    pub fn take(
        assignment: Selected<'a>,
        submissions: Option<&Path>,
        services: &'a Services<'a>,
        options: &Options,
    ) -> anyhow::Result<Self> {
        if submissions.is_none() {
            assignment.require_paths(&["submissions"])?;
        }
        let path = submissions.or(assignment.settings.submissions.as_deref()).with_context(|| {
            format!(
                "name the folder or archive of submissions, or set `submissions` for {} in grade.toml",
                assignment.name
            )
        })?;
        let grader = Grader::new(assignment, services, Scope::All)?;
        let class = intake::discover(path, &options.not_submitted(assignment.course, path))?;
        class.notes.iter().for_each(output::note);
        ensure!(!class.entries.is_empty(), "{} holds no submissions", text::path(path));
        let policy = Policy::load(assignment.settings, &class.entries)?;
        Ok(Self { grader, class, policy })
    }
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<Exit> {
    let (course, cache) = (options.course()?, options.cache());
    let submissions = args.submissions.as_deref();
    let assignments = assignments(&course, submissions, options)?;
    let services = options.services(&cache, &course, submissions, Author::Stranger)?;

    // Any mistake in any assignment stops the run before anyone is graded.
    let mut rolls = Vec::new();
    for assignment in assignments {
        rolls.push(Roll::take(assignment, submissions, &services, options)?);
        if !args.dry_run {
            publish::prepare(&options.results_of(assignment.name), args.shard.map(|(index, _)| index))?;
        }
    }

    let mut exit = Exit::Done;
    for (position, roll) in rolls.into_iter().enumerate() {
        let ids = roll.class.entries.iter().map(|entry| &*entry.id);
        let shard = args.shard.map(|(index, count)| Shard::new(index, count, ids));
        let is_ours = |entry: &&Entry| shard.as_ref().is_none_or(|shard| shard.holds(&entry.id));
        let entries: Vec<&Entry> = roll.class.entries.iter().filter(is_ours).collect();
        output::report(format!(
            "{}{}\n\n",
            if position > 0 { "\n" } else { "" },
            heading(&roll, entries.len())
        ))?;
        exit = exit.max(if args.dry_run {
            list(&roll, &entries)?
        } else {
            grade(&roll, &entries, shard, options)?
        });
    }
    Ok(exit)
}

/// A bare `grade` does every assignment that has submissions.
fn assignments<'a>(
    course: &'a Course,
    submissions: Option<&Path>,
    options: &Options,
) -> anyhow::Result<Vec<Selected<'a>>> {
    let with_submissions: Vec<_> =
        course.assignments().filter(|one| one.settings.submissions.is_some()).collect();
    if submissions.is_some() || options.assignment.is_some() || with_submissions.is_empty() {
        return Ok(vec![options.select(course)?]);
    }
    Ok(with_submissions)
}

fn heading(roll: &Roll<'_>, submissions: usize) -> String {
    format!(
        "{}: {} ({}), {}, sandbox: {}",
        paint(STRONG, roll.grader.assignment.name),
        text::count(submissions, "submission"),
        roll.class.layout,
        text::count(roll.grader.suite.cases.len(), "case"),
        roll.grader.services.runner.protection().name(),
    )
}

fn grade(
    roll: &Roll<'_>,
    entries: &[&Entry],
    shard: Option<Shard>,
    options: &Options,
) -> anyhow::Result<Exit> {
    let started = Instant::now();
    let style = ProgressStyle::with_template("{spinner} {bar:30} {pos}/{len} {elapsed} {wide_msg}")?;
    let bar = ProgressBar::new(entries.len() as u64).with_style(style);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(120));
    }
    let mut results = roll.grader.grade_class(entries, &roll.policy, |event| match event {
        Event::Started(entry) => bar.set_message(text::visible(&entry.id)),
        Event::Finished => bar.inc(1),
    });
    bar.finish_and_clear();
    results.provenance.shard = shard;
    let exit = publish::publish(&results, &options.results_of(&results.assignment))?;

    let work = &roll.grader.services.work;
    let take = |counter: &AtomicUsize| counter.swap(0, Ordering::Relaxed);
    let (programs, runs) =
        (text::count(take(&work.programs), "program"), text::count(take(&work.runs), "run"));
    let (reused, seconds) = (take(&work.cached_runs), started.elapsed().as_secs_f64());
    output::aside(
        paint(FAINT, format!("Built {programs}, made {runs} and reused {reused} in {seconds:.2} s")) + "\n",
    );
    Ok(exit)
}

/// What `--dry-run` prints.
fn list(roll: &Roll<'_>, entries: &[&Entry]) -> anyhow::Result<Exit> {
    let plans = engine::in_parallel(entries, |entry| {
        let contents = roll.grader.contents(entry, Some(&roll.policy))?;
        let mut search = roll.grader.builder.find(&contents.files)?;
        search.findings.splice(0..0, contents.findings);
        Ok::<_, engine::Withheld>(search)
    });
    let mut rows = Vec::new();
    for (entry, plan) in entries.iter().zip(&plans) {
        let lines = match plan {
            Err(withheld) => vec![format!("would be withheld: {}", text::visible(&withheld.reason))],
            Ok(search) => {
                let guess = if search.guessed { "would try " } else { "" };
                let programs = search.candidates.iter().map(|recipe| {
                    text::visible(format!(
                        "{guess}{}: {}",
                        recipe.language.title(),
                        recipe.student_files().join(", ")
                    ))
                });
                let nothing = search.candidates.is_empty().then(|| "no solver found".to_owned());
                let findings = search
                    .findings
                    .iter()
                    .chain(search.candidates.iter().take(1).flat_map(|best| &best.findings));
                programs
                    .chain(nothing)
                    .chain(findings.map(|finding| paint(FAINT, text::visible(&finding.message))))
                    .collect()
            }
        };
        let mut who = [
            text::visible(&entry.id),
            if entry.name == entry.id { String::new() } else { text::visible(&entry.name) },
        ];
        rows.extend(lines.into_iter().map(|line| {
            let [id, name] = std::mem::take(&mut who);
            [id, name, line]
        }));
    }
    output::report(table([Align::Left; 3], &rows))?;
    Ok(if plans.iter().any(Result::is_err) { Exit::Withheld } else { Exit::Done })
}
