//! Each student's main problem, and how the class did on each case.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::phrases::{build_error, opening, reason, verdict_phrase, withheld_reason};
use super::{Mistake, cause, findings, largest_first, mistakes};
use crate::results::{Category, Finding, Results, Status, Submission, Verdict};
use crate::text;

const HEADLINE_WIDTH: usize = 72;

/// A few words on a submission's main problem, safe to print. `None` if it has no problem.
pub fn headline(submission: &Submission) -> Option<String> {
    let words = match main_problem(submission) {
        Some(Problem::Withheld(reason)) => format!("Withheld: {reason}"),
        Some(Problem::Build("")) => "Does not build".to_owned(),
        Some(Problem::Build(error)) => format!("Does not build: {error}"),
        Some(Problem::Found(finding)) => first_sentence(&finding.message).to_owned(),
        Some(Problem::Failing(mistake)) => format!("{}: {}", mistake.title(), reason(mistake.example())),
        None => submission.deductions.iter().find(|deduction| deduction.points > 0.0)?.reason.clone(),
    };
    Some(text::snippet(words.lines().next().unwrap_or_default(), HEADLINE_WIDTH))
}

/// Students whose main problem is of one kind.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SharedFault {
    pub title: String,
    /// Positions in `Results::submissions`.
    pub members: Vec<usize>,
}

/// The class by main problem, the commonest first. Withheld grades are not the students' fault and
/// are left out.
pub fn shared_faults(results: &Results) -> Vec<SharedFault> {
    let keyed = results.submissions.iter().enumerate().filter_map(|(index, submission)| {
        let (kind, example) = match main_problem(submission)? {
            Problem::Withheld(_) => return None,
            Problem::Build(_) => ("Does not build".to_owned(), ""),
            Problem::Found(finding) => (kind_phrase(&finding.kind), ""),
            Problem::Failing(mistake) => {
                (verdict_phrase(mistake.verdict()).to_owned(), reason(mistake.example()))
            }
        };
        Some(((kind, opening(example)), (index, example)))
    });
    let faults = largest_first(keyed).into_iter().map(|((kind, _), members)| {
        let (members, examples): (Vec<usize>, Vec<&str>) = members.into_iter().unzip();
        let example = text::snippet(examples[0], HEADLINE_WIDTH);
        let title = match examples.iter().all(|other| *other == examples[0]) {
            true if example.is_empty() => kind,
            true => format!("{kind}: {example}"),
            false => format!("{kind}, such as: {example}"),
        };
        SharedFault { title, members }
    });
    faults.collect()
}

/// How a class did on one case.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    pub passed: usize,
    /// Skipped cases, failed builds and withheld grades are not counted.
    pub ran: usize,
}

/// Every case by id, in the order of the suite.
pub type Tallies<'a> = IndexMap<&'a str, Tally, FxBuildHasher>;

pub fn case_tallies(results: &Results) -> Tallies<'_> {
    let mut tallies = Tallies::default();
    let graded = results.submissions.iter().filter(|submission| submission.status == Status::Graded);
    for case in graded.flat_map(|submission| &submission.cases) {
        let tally = tallies.entry(&case.id).or_default();
        tally.passed += usize::from(case.verdict == Verdict::Pass);
        tally.ran += usize::from(case.verdict != Verdict::Skipped);
    }
    tallies
}

enum Problem<'a> {
    Withheld(&'a str),
    Build(&'a str),
    Found(&'a Finding),
    Failing(Mistake<'a>),
}

fn main_problem(submission: &Submission) -> Option<Problem<'_>> {
    match submission.status {
        Status::Withheld => Some(Problem::Withheld(withheld_reason(submission))),
        Status::BuildFailed => Some(Problem::Build(build_error(submission))),
        Status::Graded => cause(submission)
            .map(Problem::Found)
            .or_else(|| mistakes(submission).into_iter().next().map(Problem::Failing))
            .or_else(|| {
                findings(submission, Category::Rule)
                    .chain(findings(submission, Category::Diagnosis))
                    .next()
                    .map(Problem::Found)
            }),
    }
}

fn first_sentence(message: &str) -> &str {
    message.split(". ").next().unwrap_or(message).trim_end_matches('.')
}

/// `neighbor-order` as "Neighbor order".
fn kind_phrase(kind: &str) -> String {
    let mut phrase = match kind.strip_prefix("fails-on-") {
        Some("every-path") => "fails whenever there is a path".to_owned(),
        Some(feature) => format!("fails on {feature} mazes"),
        None => kind.replace('-', " "),
    };
    if let Some(first) = phrase.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    phrase
}
