//! Runs the sample submissions, each of which lies in a folder named for its expected outcome.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail};
use rayon::prelude::*;

use super::cases;
use super::limits::Timing;
use super::report::{Problem, Section};
use crate::build::Variant;
use crate::config::generate::{Generate, Shape};
use crate::engine::{Grader, Subject, Withheld};
use crate::maze::generate;
use crate::results::Verdict::{self, *};
use crate::suite::Case;
use crate::{intake, text};

#[derive(Clone, Copy)]
enum Expected {
    PassesAll,
    /// On at least one visible case.
    FailsWith(&'static [Verdict]),
    DoesNotBuild,
}

/// Kattis's folder names, then our own verdicts. `_` counts as `-`.
const FOLDERS: [(&str, Expected); 13] = {
    use Expected::*;
    [
        ("accepted", PassesAll),
        ("wrong-answer", FailsWith(&[WrongAnswer, WrongFormat])),
        ("time-limit-exceeded", FailsWith(&[Timeout])),
        ("run-time-error", FailsWith(&[Crash, MemoryLimit, OutputLimit, ResourceLimit])),
        (
            "rejected",
            FailsWith(&[WrongAnswer, WrongFormat, Crash, Timeout, MemoryLimit, OutputLimit, ResourceLimit]),
        ),
        ("pass", PassesAll),
        ("wrong-format", FailsWith(&[WrongFormat])),
        ("crash", FailsWith(&[Crash])),
        ("timeout", FailsWith(&[Timeout])),
        ("memory-limit", FailsWith(&[MemoryLimit])),
        ("output-limit", FailsWith(&[OutputLimit])),
        ("resource-limit", FailsWith(&[ResourceLimit])),
        ("build-failed", DoesNotBuild),
    ]
};

#[derive(Default)]
struct Trial {
    problem: Option<Problem>,
    timings: Vec<Timing>,
}

/// Also returns how long the right ones took.
pub fn run(grader: &Grader<'_>) -> anyhow::Result<(Section, Vec<Timing>)> {
    let samples = find(grader)?;
    let trial = |(path, expected): &(PathBuf, Expected)| {
        let name = text::path(path);
        let contents = intake::single(path, &[])?.load()?;
        let trial = grader.resolve(contents).and_then(|resolved| match (resolved.subject, expected) {
            (Ok(subject), _) if subject.builds() => try_program(grader, subject, &name, *expected),
            (_, Expected::DoesNotBuild) => Ok(Trial::default()),
            (subject, _) => {
                let report = subject.map_or_else(|report| report, |subject| subject.build_report());
                let error = report.error.map(|error| error.to_string()).unwrap_or_default();
                Ok(found(
                    format!("{name} cannot be graded: {error}"),
                    "Samples are built as submissions are; see `mazegrade check` on it.",
                ))
            }
        });
        anyhow::Ok(trial.unwrap_or_else(|withheld| {
            let why = withheld.for_staff.unwrap_or(withheld.reason);
            found(
                format!("{name} would get no grade: {why}"),
                "A student with this program would get none either.",
            )
        }))
    };
    let trials: Vec<Trial> = samples.par_iter().map(trial).collect::<anyhow::Result<_>>()?;

    let (problems, timings): (Vec<_>, Vec<_>) =
        trials.into_iter().map(|one| (one.problem, one.timings)).unzip();
    let problems: Vec<Problem> = problems.into_iter().flatten().collect();
    let summary = match samples.len() {
        0 => {
            Err("there are none; `samples` names a folder with accepted/, wrong_answer/ and so on".to_owned())
        }
        total => Ok(format!("{} of {total} end as their folders say", total - problems.len())),
    };
    Ok((Section { title: "samples", summary, problems }, timings.into_iter().flatten().collect()))
}

fn found(what: String, advice: &str) -> Trial {
    Trial { problem: Some(Problem::new(what, advice)), timings: Vec::new() }
}

fn try_program(
    grader: &Grader<'_>,
    subject: Subject<'_>,
    name: &str,
    expected: Expected,
) -> Result<Trial, Withheld> {
    match expected {
        Expected::PassesAll => try_right(grader, subject, name),
        Expected::FailsWith(verdicts) => try_wrong(grader, subject, name, verdicts),
        Expected::DoesNotBuild => {
            Ok(found(format!("{name} builds"), "Move it to the folder of its outcome."))
        }
    }
}

fn try_right(grader: &Grader<'_>, mut subject: Subject<'_>, name: &str) -> Result<Trial, Withheld> {
    let cases: Vec<&Case> = grader.suite.cases.iter().collect();
    let runs = subject.run(&cases)?;
    let (passes, failures): (Vec<_>, Vec<_>) =
        cases.iter().zip(&runs).partition(|(_, run)| run.verdict == Pass);
    let problem = failures.first().map(|(case, run)| {
        let what = format!(
            "{name} should pass, but fails {}, such as {}: {}",
            text::count(failures.len(), "case"),
            case.id,
            run.reason
        );
        Problem::new(what, "If the program is right, the case, its reference output or a limit is wrong.")
    });

    let built = grader.builder.build(&subject.recipe, Variant::Plain)?.program;
    let program: Arc<str> = name.into();
    let timings = passes.into_iter().filter_map(|(case, run)| {
        let limit = built.as_ref()?.adjust(case.limits).cpu;
        Some(Timing { program: program.clone(), case: case.id.clone(), cpu: run.cpu, limit })
    });
    Ok(Trial { problem, timings: timings.collect() })
}

fn try_wrong(
    grader: &Grader<'_>,
    mut subject: Subject<'_>,
    name: &str,
    verdicts: &[Verdict],
) -> Result<Trial, Withheld> {
    let mut other_failure = None;
    let caught = first_run(&mut subject, &cases::that_count(&grader.suite), |case, verdict| {
        if verdict.is_failure() {
            other_failure.get_or_insert((case.id.clone(), verdict));
        }
        verdicts.contains(&verdict)
    })?;
    let what = match (caught, other_failure) {
        (Some(case), _) if !case.hidden => return Ok(Trial::default()),
        (Some(case), _) => format!("{name} is caught only by hidden cases, such as {}", case.id),
        (None, None) => format!("{name} survives every case"),
        (None, Some((id, verdict))) => {
            return Ok(found(
                format!("{name} never gets {}, but {} on {id}", verdicts[0].name(), verdict.name()),
                "Move it to the folder of its outcome, or add a case that brings out its fault.",
            ));
        }
    };
    let mazes = small_mazes(grader);
    Ok(match first_run(&mut subject, &mazes.iter().collect::<Vec<_>>(), |_, verdict| verdict.is_failure())? {
        Some(case) => Trial { problem: Some(Problem::with_catcher(what, case)), ..Trial::default() },
        None => found(what, "Add a visible case that it fails."),
    })
}

/// Runs a few cases at a time, since a slow program would use up the limit of every one.
fn first_run<'a>(
    subject: &mut Subject<'_>,
    cases: &[&'a Case],
    mut is_wanted: impl FnMut(&Case, Verdict) -> bool,
) -> Result<Option<&'a Case>, Withheld> {
    for cases in cases.chunks(rayon::current_num_threads()) {
        let mut runs = cases.iter().zip(subject.run(cases)?);
        if let Some((case, _)) = runs.find(|(case, run)| is_wanted(case, run.verdict)) {
            return Ok(Some(case));
        }
    }
    Ok(None)
}

/// Those that catch the known faults, and some of every shape, the smallest first. None for other judges.
fn small_mazes(grader: &Grader<'_>) -> Vec<Case> {
    let Some(tutor) = &grader.panel.tutor else { return Vec::new() };
    let settings = grader.settings();
    let recipes = Shape::ALL
        .into_iter()
        .flat_map(|shape| [[4, 5], [7, 6]].map(|size| Generate { shape, size, count: 3, seed: 0 }));
    let generated = recipes.flat_map(|recipe| generate::cases(settings.judge, &recipe).unwrap_or_default());
    let mut inputs: Vec<Arc<[u8]>> = generated.map(|file| file.bytes).collect();
    inputs.extend(tutor.faults().iter().filter_map(|fault| tutor.catching_input(fault)).map(Arc::from));
    inputs.sort_by_key(|input| (input.len(), input.clone()));
    inputs.dedup();
    inputs
        .into_iter()
        .flat_map(|input| Case::new("new-case.in", input, None, settings.limits(), &grader.panel))
        .collect()
}

fn find(grader: &Grader<'_>) -> anyhow::Result<Vec<(PathBuf, Expected)>> {
    let Some(root) = &grader.settings().samples else { return Ok(Vec::new()) };
    let mut samples = Vec::new();
    for folder in entries(root)? {
        let name =
            folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase().replace(['_', ' '], "-");
        let Some((_, expected)) = FOLDERS.iter().find(|(known, _)| *known == name && folder.is_dir()) else {
            let known = FOLDERS.map(|(known, _)| known);
            let help = match text::closest(&name, known).filter(|_| folder.is_dir()) {
                Some(close) => format!("did you mean `{close}`?"),
                None => format!("put each sample in one of the folders {}", text::list(known)),
            };
            let problem = format!("{} is not a folder named for an outcome", text::path(&folder));
            bail!(grader.assignment.mistake(&["samples"], &problem, &help));
        };
        samples.extend(entries(&folder)?.into_iter().map(|sample| (sample, *expected)));
    }
    Ok(samples)
}

/// In order, without notes and litter.
fn entries(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let is_note = |name: &str| {
        let name = name.to_lowercase();
        name.starts_with("readme")
            || name == "__pycache__"
            || [".md", ".txt", ".yaml", "~"].iter().any(|end| name.ends_with(end))
    };
    let mut entries = Vec::new();
    for entry in folder.read_dir().with_context(|| format!("cannot list {}", text::path(folder)))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') && !intake::is_system_file(&name) && !is_note(&name) {
            entries.push(entry.path());
        }
    }
    entries.sort();
    Ok(entries)
}
