//! `mazegrade check`.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};

use super::options::Author;
use super::{Exit, Options, output, watch};
use crate::engine::Grader;
use crate::intake;
use crate::report::terminal::style::{BAD, paint};
use crate::report::{ci, terminal};
use crate::results::{Results, Status, StudentView, points};
use crate::suite::{self, Case, Scope};
use crate::text;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A source file, an executable, a folder or an archive
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Run the hidden cases too
    #[arg(long)]
    staff: bool,
    /// Run one case, and show it in full
    #[arg(long, value_name = "ID", conflicts_with = "min_score")]
    case: Option<String>,
    /// Run on a maze of your own, from a file or from stdin (-), and show it in full
    #[arg(long, value_name = "FILE", conflicts_with_all = ["case", "min_score"])]
    input: Option<PathBuf>,
    /// Check again whenever a file is saved
    #[arg(long)]
    watch: bool,
    /// Pass with at least this many points, in place of all of them
    #[arg(long, value_name = "POINTS", value_parser = parse_points)]
    min_score: Option<f64>,
    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// For people
    Text,
    /// In the shape of results.json
    Json,
    /// JUnit XML, for GitLab and Jenkins
    Junit,
    /// Annotations and a step summary, for GitHub Actions
    Github,
    /// The results.json that Gradescope reads
    Gradescope,
}

fn parse_points(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|points| (0.0..f64::INFINITY).contains(points))
        .ok_or("write a number of points, such as 60")
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<Exit> {
    let own_input = args.input.as_deref().map(read_input).transpose()?;
    let check = || check_once(args, own_input.as_deref(), options);
    if !args.watch {
        return check();
    }
    let ignored = options.not_submitted(&options.course()?, &args.path);
    watch::repeat_on_change(&args.path, &ignored, check)
}

fn read_input(path: &Path) -> anyhow::Result<Vec<u8>> {
    let mut input = Vec::new();
    let source: std::io::Result<Box<dyn Read>> = match path.to_str() {
        Some("-") => Ok(Box::new(std::io::stdin())),
        _ => std::fs::File::open(path).map(|file| Box::new(file) as _),
    };
    source
        .and_then(|mut source| source.read_to_end(&mut input))
        .with_context(|| format!("cannot read {}", text::path(path)))?;
    Ok(suite::tidy(input))
}

fn check_once(args: &Args, own_input: Option<&[u8]>, options: &Options) -> anyhow::Result<Exit> {
    let (course, cache) = (options.course()?, options.cache());
    let assignment = options.select(&course)?;
    let entry = intake::single(&args.path, &options.not_submitted(&course, &args.path))?;
    let author = if args.staff || is_ci() { Author::Stranger } else { Author::User };
    let services = options.services(&cache, &course, Some(&args.path), author)?;
    let grader = Grader::new(assignment, &services, if args.staff { Scope::All } else { Scope::Visible })?;

    let own_case = own_input
        .map(|input| Case::new("input", input.into(), None, assignment.settings.limits(), &grader.panel));
    let own_case = own_case.transpose().map_err(|error| anyhow!("this input cannot be judged: {error}"))?;
    let focus = args.case.as_ref().map(|id| grader.suite.case(id)).transpose()?.or(own_case.as_ref());
    let (results, in_full) = match focus {
        Some(case) => {
            let (results, transcript) = grader.grade_one_case(&entry, case);
            let expected = case.reference.as_deref().map(<[u8]>::to_vec).or_else(|| case.judge.solve());
            let in_full = terminal::one_case(
                &results.submissions[0],
                &case.input,
                expected.as_deref(),
                transcript.as_ref(),
            );
            (results, Some(in_full))
        }
        None => {
            let mut submission = grader.grade(&entry, None);
            if let (Format::Text, Some(example)) = (args.format, &mut submission.counterexample) {
                example.command += &as_given(args, options);
            }
            (grader.results(vec![submission]), None)
        }
    };
    print(args, &results, in_full)?;
    Ok(outcome(args, &results))
}

/// The arguments that make another `check` find the same course and the same program.
fn as_given(args: &Args, options: &Options) -> String {
    let word = |path: &Path| {
        let path = path.to_string_lossy();
        // A bare name that starts with a dash would be read as an option.
        let folder = if path.starts_with('-') { "./" } else { "" };
        format!(" {folder}{}", shlex::try_quote(&path).unwrap_or_default())
    };
    let words = [
        options.no_sandbox.then(|| " --no-sandbox".to_owned()),
        options.config.as_deref().map(|config| format!(" -c{}", word(config))),
        (args.path != Path::new(".")).then(|| word(&args.path)),
    ];
    words.into_iter().flatten().collect()
}

fn is_ci() -> bool {
    let is_set =
        |name| std::env::var(name).is_ok_and(|value| !["", "0", "false"].contains(&&*value.to_lowercase()));
    ["CI", "GITHUB_ACTIONS", "GITLAB_CI", "JENKINS_URL", "TF_BUILD"].into_iter().any(is_set)
}

fn print(args: &Args, results: &Results, in_full: Option<String>) -> anyhow::Result<()> {
    let view = StudentView::of(results, &results.submissions[0]);
    let readable = if args.staff { results } else { view.results() };
    match args.format {
        Format::Text => output::report(in_full.unwrap_or_else(|| terminal::check(readable))),
        Format::Json => output::data(serde_json::to_string_pretty(readable)? + "\n"),
        Format::Junit => output::data(ci::junit(&view)),
        Format::Gradescope => output::data(ci::gradescope(readable)),
        Format::Github => {
            let github = ci::github(&view, &unguessable_token(), &folder_in_repository(&args.path));
            output::data(github.log)?;
            let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY") else { return Ok(()) };
            let summary = std::fs::File::options().append(true).create(true).open(path);
            summary
                .and_then(|mut file| file.write_all(github.summary.as_bytes()))
                .context("cannot write the step summary")
        }
    }
}

/// The standard library seeds its hashers from the system's source of randomness.
fn unguessable_token() -> String {
    use std::hash::{BuildHasher, RandomState};
    let seed = RandomState::new();
    format!("{:016x}{:016x}", seed.hash_one(0), seed.hash_one(1))
}

/// Annotations name files from the repository's root.
fn folder_in_repository(submission: &Path) -> String {
    let inside = || {
        let repository =
            std::env::var_os("GITHUB_WORKSPACE").map_or(".".into(), PathBuf::from).canonicalize().ok()?;
        let path = submission.canonicalize().ok()?;
        let folder = if path.is_dir() { &path } else { path.parent()? };
        Some(folder.strip_prefix(repository).ok()?.to_string_lossy().replace('\\', "/"))
    };
    inside().unwrap_or_default()
}

fn outcome(args: &Args, results: &Results) -> Exit {
    let submission = &results.submissions[0];
    let Some(score) = submission.score else { return Exit::Withheld };
    let passed = match args.min_score {
        Some(needed) => {
            if score < needed {
                let shortfall =
                    format!("{} points is below the minimum of {}.", points(score), points(needed));
                output::aside(paint(BAD.bold(), shortfall) + "\n");
            }
            if results.max_score < needed {
                let remedy = if results.unchecked_points > 0.0 { ", or add --staff" } else { "" };
                output::aside(format!(
                    "This check offers only {} points: lower --min-score{remedy}.\n",
                    points(results.max_score)
                ));
            }
            score >= needed
        }
        None => {
            submission.status == Status::Graded
                && submission.failures().next().is_none()
                && score >= results.max_score
        }
    };
    if passed { Exit::Done } else { Exit::Failures }
}
