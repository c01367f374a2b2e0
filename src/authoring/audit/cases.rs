//! Whether each case deserves its place: a sound reference output, no twin, and fair.

use indexmap::IndexMap;
use rayon::prelude::*;

use super::report::{Problem, Section};
use crate::authoring::references::orphans;
use crate::engine::Grader;
use crate::judge::{Answer, Tutor};
use crate::results::Verdict;
use crate::suite::{self, Case, Suite};
use crate::text;

pub fn references(grader: &Grader<'_>) -> anyhow::Result<Section> {
    let rewrite = "Correct it or the judge's settings, or rewrite it with `mazegrade cases bless`.";
    let check = |case: &Case| {
        let what = match case.judge.judge(Answer::of(case.reference.as_ref()?)) {
            Ok(judgement) if judgement.verdict == Verdict::Pass => return None,
            Ok(judgement) => format!("is stale: {}", judgement.staff_note.unwrap_or(judgement.reason)),
            Err(fault) => format!("cannot be judged: {fault}"),
        };
        Some(Problem::new(format!("the reference output of {} {what}", case.id), rewrite))
    };
    let cases = &grader.suite.cases;
    let mut problems: Vec<Problem> = cases.par_iter().filter_map(check).collect();
    let total = cases.iter().filter(|case| case.reference.is_some()).count();
    let summary = match total {
        0 => "there are none, and this judge needs none".to_owned(),
        _ => format!("the judge accepts {} of {total}", total - problems.len()),
    };
    for (id, path) in orphans(grader.settings(), &suite::list(grader.assignment)?)? {
        let what = format!("{} is a reference output without a case", text::path(&path));
        problems.push(Problem::new(what, format!("Remove it, or add {id}.in.")));
    }
    Ok(Section { title: "reference outputs", summary: Ok(summary), problems })
}

pub fn duplicates(grader: &Grader<'_>) -> Section {
    let digest = |case: &Case| match &grader.panel.tutor {
        Some(tutor) => blake3::hash(&tutor.canonical(&case.input)),
        None if grader.settings().compare.exact => blake3::hash(&case.input),
        None => blake3::hash(case.input.trim_ascii_end()),
    };
    let cases = &grader.suite.cases;
    let mut twins: IndexMap<_, Vec<&str>> = IndexMap::new();
    for (digest, case) in cases.par_iter().map(digest).collect::<Vec<_>>().into_iter().zip(cases) {
        twins.entry(digest).or_default().push(&case.id);
    }
    let advice = "Keep one: duplicates weigh the same test twice, and a visible one gives away a hidden one.";
    let problem = |ids: &Vec<&str>| Problem::new(format!("{} are duplicates", text::list(ids)), advice);
    Section {
        title: "duplicates",
        summary: Ok(format!(
            "{} in {}",
            text::count(twins.len(), "different input"),
            text::count(cases.len(), "case")
        )),
        problems: twins.values().filter(|ids| ids.len() > 1).map(problem).collect(),
    }
}

pub fn fairness(suite: &Suite, tutor: &dyn Tutor) -> Section {
    let check = |case: &Case| {
        let what = format!("{} is unfair: {}", case.id, tutor.unfairness(&case.input)?);
        Some(Problem::new(what, "A right program may fail it. Change it or remove it."))
    };
    let problems: Vec<Problem> = suite.cases.par_iter().filter_map(check).collect();
    let fair = suite.cases.len() - problems.len();
    let summary = Ok(format!("{fair} of {} within the bounds", text::count(suite.cases.len(), "case")));
    Section { title: "fairness", summary, problems }
}

/// The cases on which a failure costs points: the visible ones first, and the small ones first.
pub fn that_count(suite: &Suite) -> Vec<&Case> {
    let gates: Vec<usize> = suite.groups.iter().filter_map(|group| group.requires).collect();
    let groups = suite.groups.iter().enumerate();
    let groups = groups.filter(|(index, group)| group.summary.points > 0.0 || gates.contains(index));
    let mut cases: Vec<&Case> = groups.flat_map(|(_, group)| &suite.cases[group.cases.clone()]).collect();
    cases.sort_by_key(|case| (case.hidden, case.input.len()));
    cases
}
