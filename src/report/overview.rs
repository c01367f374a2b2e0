//! What the reports say about a class or a submission as a whole.

use std::cmp::Reverse;
use std::hash::Hash;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::results::{
    Case, Category, Finding, Group, Results, Status, Submission, Verdict, group_of, round_points,
};
use crate::text;

/// Fewer students than this say nothing about the configuration, however alike they fail.
const FEWEST_ALIKE: usize = 3;
/// A single case is suspect once this many students have run it and nine in ten fail.
const FEWEST_RUNS: usize = 5;
const HEADLINE_WIDTH: usize = 72;
const QUOTE_WIDTH: usize = 160;
const CALLING_ADVICE: &str =
    "`args` (files or standard input and output), the messages and the reference outputs match the handout";

/// Failures of one submission that probably have one cause.
#[derive(Debug, Clone, PartialEq)]
pub struct Mistake<'a> {
    /// Never empty. The cases that carry evidence come first.
    pub cases: Vec<&'a Case>,
}

impl<'a> Mistake<'a> {
    /// Leads with the smallest example of each kind of reason, the commonest kind first.
    fn new(mut cases: Vec<&'a Case>) -> Self {
        cases.sort_by_key(|case| case.detail.as_ref().map_or(usize::MAX, |detail| detail.input.len()));
        let kinds = largest_first(cases.into_iter().map(|case| (opening(reason(case)), case)));
        let mut ranked: Vec<_> =
            kinds.into_iter().flat_map(|(_, cases)| cases.into_iter().enumerate()).collect();
        ranked.sort_by_key(|(rank, case)| (case.detail.is_none(), case.detail.is_some() && *rank > 0));
        Self { cases: ranked.into_iter().map(|(_, case)| case).collect() }
    }

    /// The case that best shows the mistake.
    pub fn example(&self) -> &'a Case {
        self.cases[0]
    }

    pub fn verdict(&self) -> Verdict {
        self.example().verdict
    }

    /// "Wrong answer on 12 cases".
    pub fn title(&self) -> String {
        format!("{} on {}", verdict_phrase(self.verdict()), text::count(self.cases.len(), "case"))
    }
}

/// A submission's failures by verdict, the commonest first. Reasons would split them too finely: one
/// wrong turn in the code is a dead end in this maze and a longer path in that one.
pub fn mistakes(submission: &Submission) -> Vec<Mistake<'_>> {
    mistakes_among(submission.failures())
}

/// Like [`mistakes`], for some of a submission's failures.
pub fn mistakes_among<'a>(failures: impl Iterator<Item = &'a Case>) -> Vec<Mistake<'a>> {
    let by_verdict = largest_first(failures.map(|case| (case.verdict, case)));
    by_verdict.into_iter().map(|(_, cases)| Mistake::new(cases)).collect()
}

/// The finding that best explains a submission's failures. A leak explains none.
pub fn cause(submission: &Submission) -> Option<&Finding> {
    let crashes = mistakes(submission).first()?.verdict() == Verdict::Crash;
    let memory_error = submission.findings.iter().find(|finding| crashes && finding.kind == "memory-error");
    memory_error.or_else(|| findings(submission, Category::Diagnosis).find(|finding| finding.kind != "leak"))
}

/// The reasons for which cases were skipped, each with its number of cases.
pub fn skips<'a>(cases: impl IntoIterator<Item = &'a Case>) -> Vec<(&'a str, usize)> {
    let skipped = cases.into_iter().filter(|case| case.verdict == Verdict::Skipped);
    let groups = largest_first(skipped.map(|case| (reason(case), ())));
    groups.into_iter().map(|(reason, cases)| (reason, cases.len())).collect()
}

/// How one submission did in one group.
#[derive(Debug, Clone, PartialEq)]
pub struct Standing<'a> {
    pub group: &'a Group,
    /// `None` if the group was not run, or the grade is withheld.
    pub score: Option<f64>,
    /// Empty for a hidden group in a student's view.
    pub cases: Vec<&'a Case>,
}

impl Standing<'_> {
    pub fn passed(&self) -> usize {
        self.cases.iter().filter(|case| case.verdict == Verdict::Pass).count()
    }

    /// Whether the group was run, earned all its points and shows no failure.
    pub fn is_full(&self) -> bool {
        self.score.is_some_and(|score| round_points(score) >= round_points(self.group.points))
            && self.passed() == self.cases.len()
    }
}

/// One row for each group of the assignment.
pub fn standings<'a>(results: &'a Results, submission: &'a Submission) -> Vec<Standing<'a>> {
    let empty = |group| Standing { group, score: group_score(results, submission, group), cases: Vec::new() };
    let mut standings: Vec<_> = results.groups.iter().map(empty).collect();
    for run in submission.cases.chunk_by(|a, b| a.group() == b.group()) {
        if let Some(standing) = standings.iter_mut().find(|standing| standing.group.name == run[0].group()) {
            standing.cases.extend(run);
        }
    }
    standings
}

/// `None` if the group was not run, or the grade is withheld.
pub fn group_score(results: &Results, submission: &Submission, group: &Group) -> Option<f64> {
    let recorded = submission.groups.iter().find(|score| score.name == group.name).map(|score| score.score);
    let was_on_offer = !group.hidden || results.unchecked_points == 0.0;
    match submission.status {
        Status::Graded => recorded,
        Status::BuildFailed => recorded.or(was_on_offer.then_some(0.0)),
        Status::Withheld => None,
    }
}

/// A group's name for a reader. The group of cases outside any folder has none of its own.
pub fn group_label(name: &str) -> &str {
    if name.is_empty() { "cases" } else { name }
}

pub fn is_hidden(results: &Results, case_id: &str) -> bool {
    results.groups.iter().any(|group| group.hidden && group.name == group_of(case_id))
}

/// A verdict as the start of a sentence.
pub fn verdict_phrase(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Pass => "Pass",
        Verdict::WrongAnswer => "Wrong answer",
        Verdict::WrongFormat => "Wrong format",
        Verdict::Crash => "Crash",
        Verdict::Timeout => "Timeout",
        Verdict::MemoryLimit => "Too much memory",
        Verdict::OutputLimit => "Too much output",
        Verdict::ResourceLimit => "Over a resource limit",
        Verdict::Skipped => "Skipped",
    }
}

/// A submission's findings of one category, in their recorded order.
pub fn findings(submission: &Submission, category: Category) -> impl Iterator<Item = &Finding> {
    submission.findings.iter().filter(move |finding| finding.category == category)
}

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

/// What to check in the configuration when most of a class fails in the same way.
pub fn class_hint(results: &Results) -> Option<String> {
    let class: Vec<&Submission> =
        results.submissions.iter().filter(|submission| submission.status != Status::Withheld).collect();
    build_hint(&class)
        .or_else(|| diagnosis_hint(&class))
        .or_else(|| failure_hint(&class))
        .or_else(|| case_hint(results))
}

fn build_hint(class: &[&Submission]) -> Option<String> {
    let (error, share) = majority(class, |submission| {
        let error = build_error(submission);
        // The same mistake is reported under each student's own file name and line.
        (submission.status == Status::BuildFailed).then(|| error.rsplit("error: ").next().unwrap_or(error))
    })?;
    Some(format!(
        "{share} fail to build with the same error ({}). Check `sources`, the provided files and the \
         compiler flags in grade.toml.",
        quote(error)
    ))
}

fn diagnosis_hint(class: &[&Submission]) -> Option<String> {
    let (message, share) = majority(class, |submission| {
        let is_format = mistakes(submission).first()?.verdict() == Verdict::WrongFormat;
        cause(submission).filter(|_| !is_format).map(|found| &*found.message)
    })?;
    Some(format!(
        "{share} have the same diagnosis ({}). Check that the configuration in grade.toml (`judge`, \
         `args`, the messages) asks for what the handout does.",
        quote(message)
    ))
}

fn failure_hint(class: &[&Submission]) -> Option<String> {
    let way_of_failing = |submission| {
        let mistake = mistakes(submission).into_iter().next()?;
        let (verdict, reason) = (mistake.verdict(), reason(mistake.example()));
        let ran = submission.passed() + submission.failures().count();
        match verdict {
            // Ordinary bugs give these too, so they must be alike to the letter and widespread.
            Verdict::WrongAnswer | Verdict::Crash => {
                (2 * mistake.cases.len() >= ran).then_some((verdict, reason))
            }
            _ => Some((verdict, opening(reason))),
        }
    };
    let (way, share) = majority(class, way_of_failing)?;
    let witness = class.iter().find(|submission| way_of_failing(submission) == Some(way))?;
    let advice = match way.0 {
        Verdict::WrongFormat => "the wording of the messages and the layout match the handout",
        Verdict::Timeout => "`time-limit` is fair, and that `args` gives the input where the handout says",
        Verdict::MemoryLimit => "`memory-limit` is fair",
        Verdict::OutputLimit | Verdict::ResourceLimit => "the limits are fair",
        _ => CALLING_ADVICE,
    };
    Some(format!(
        "{share} fail in the same way ({}: {}). Check the configuration in grade.toml: make sure that {advice}.",
        verdict_phrase(way.0).to_lowercase(),
        quote(reason(mistakes(witness).first()?.example()))
    ))
}

fn case_hint(results: &Results) -> Option<String> {
    let tallies = case_tallies(results);
    let is_suspect = |tally: &Tally| tally.ran >= FEWEST_RUNS && 10 * tally.passed <= tally.ran;
    let suspects: Vec<_> = tallies.iter().filter(|(_, tally)| is_suspect(tally)).collect();
    let (id, worst) = suspects.iter().min_by_key(|(_, tally)| tally.passed)?;
    if suspects.len() > 1 && suspects.len() == tallies.values().filter(|tally| tally.ran > 0).count() {
        return Some(format!(
            "Nearly all submissions fail every case that ran. Check the configuration in grade.toml: \
             make sure that {CALLING_ADVICE}."
        ));
    }
    let others = match suspects.len() - 1 {
        0 => String::new(),
        more => format!(", and nearly all fail {}", text::count(more, "other case")),
    };
    Some(format!(
        "{} of {} submissions that ran {} fail it{others}. Check its input, its reference output and \
         its limits in the configuration against the handout.",
        worst.ran - worst.passed,
        worst.ran,
        text::visible(id)
    ))
}

/// The key that more than half of the class shares, and the words "7 of 9 submissions".
fn majority<'a, K: Hash + Eq>(
    class: &[&'a Submission],
    key: impl Fn(&'a Submission) -> Option<K>,
) -> Option<(K, String)> {
    let keyed = class.iter().filter_map(|submission| Some((key(submission)?, ())));
    let (key, members) = largest_first(keyed).into_iter().next()?;
    (members.len() >= FEWEST_ALIKE && 2 * members.len() > class.len())
        .then(|| (key, format!("{} of {} submissions", members.len(), class.len())))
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

pub fn withheld_reason(submission: &Submission) -> &str {
    submission.withheld_reason.as_deref().unwrap_or("no reason was recorded")
}

/// The first error of a failed build; empty if there is none.
pub fn build_error(submission: &Submission) -> &str {
    submission.build.as_ref().and_then(|build| build.error.as_ref()).map_or("", |error| &error.message)
}

/// Why a case did not pass; empty if it did.
pub fn reason(case: &Case) -> &str {
    case.reason.as_deref().unwrap_or_default()
}

/// A reason up to its first number or quotation, after which it varies from case to case.
fn opening(reason: &str) -> &str {
    let varies = |character: char| character.is_ascii_digit() || "\"`“(".contains(character);
    reason.split(varies).next().unwrap_or(reason).trim_end_matches(['-', ' '])
}

fn first_sentence(message: &str) -> &str {
    message.split(". ").next().unwrap_or(message).trim_end_matches('.')
}

fn quote(message: &str) -> String {
    text::snippet(message.trim_end_matches('.'), QUOTE_WIDTH)
}

/// `neighbor-order` as "Neighbor order".
fn kind_phrase(kind: &str) -> String {
    let mut phrase = kind.replace('-', " ");
    if let Some(first) = phrase.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    phrase
}

/// Collects values by key. Groups of one size stay in order of first appearance.
pub fn largest_first<K: Hash + Eq, V>(items: impl Iterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let mut groups = IndexMap::<K, Vec<V>, FxBuildHasher>::default();
    for (key, value) in items {
        groups.entry(key).or_default().push(value);
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_by_key(|(_, values)| Reverse(values.len()));
    groups
}
