//! What programs that solve nothing would earn.

use indexmap::IndexMap;
use rayon::prelude::*;

use super::report::{Problem, Section};
use crate::engine::Grader;
use crate::fault::Fault;
use crate::judge::{Answer, LazyOutput, Output};
use crate::results::{Verdict, points};
use crate::suite::{Case, Group};
use crate::{score, text};

/// How many of the commonest right answers are tried as a constant output.
const CONSTANTS: usize = 3;
/// Any right answer earns its own case. It is a problem when it passes more, and earns over this share.
const TOLERATED_SHARE: f64 = 0.1;
const LISTED_CASES: usize = 3;

type Verdicts = Vec<Result<Verdict, Fault>>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Effort {
    None,
    KnowsOneAnswer,
}

pub fn earnings(grader: &Grader<'_>) -> Section {
    let mut programs: Vec<(String, Effort, Verdicts)> = Vec::new();
    programs.extend(
        effortless(grader).into_iter().map(|(what, verdicts)| (what.to_owned(), Effort::None, verdicts)),
    );
    for (answer, id) in commonest_answers(grader) {
        let verdicts = grader.suite.cases.par_iter().map(|case| verdict(case, Answer::of(&answer))).collect();
        programs.push((format!("always prints the answer to {id}"), Effort::KnowsOneAnswer, verdicts));
    }

    let (max, mut problems) = (grader.suite.max_score(), Vec::new());
    let (mut most_effortless, mut most_constant) = (0.0_f64, 0.0_f64);
    for (what, effort, verdicts) in programs {
        let broken = grader
            .suite
            .cases
            .iter()
            .zip(&verdicts)
            .find_map(|(case, verdict)| Some((case, verdict.as_ref().err()?)));
        if let Some((case, fault)) = broken {
            let what = format!("a program that {what} would get no grade: on {}, {fault}", case.id);
            problems.push(Problem::new(what, "A checker must accept or reject any output at all."));
        }
        let verdicts: Vec<Verdict> =
            verdicts.into_iter().map(|one| one.unwrap_or(Verdict::Skipped)).collect();
        let (earned, paying) = earned(grader, &verdicts);
        let (most, is_too_much) = match effort {
            Effort::None => (&mut most_effortless, earned > 0.0),
            Effort::KnowsOneAnswer => {
                (&mut most_constant, paying.len() > 1 && earned > max * TOLERATED_SHARE)
            }
        };
        *most = most.max(earned);
        if is_too_much {
            let mut listed: Vec<String> =
                paying.iter().take(LISTED_CASES).map(|id| (*id).to_owned()).collect();
            listed.extend(
                (paying.len() > LISTED_CASES).then(|| format!("{} more", paying.len() - LISTED_CASES)),
            );
            problems.push(Problem::new(
                format!("a program that {what} earns {} of {} points, on {}", points(earned), points(max), text::list(listed)),
                "Put those cases in a group that `requires` one that it fails, or in an all-or-nothing group with others.",
            ));
        }
    }
    let summary = format!(
        "an empty or copied output earns {} of {}, and one right answer used everywhere {}",
        points(most_effortless),
        points(max),
        points(most_constant)
    );
    Section { title: "free points", summary: Ok(summary), problems }
}

fn verdict(case: &Case, answer: Answer<'_>) -> Result<Verdict, Fault> {
    case.judge.judge(answer).map(|judgement| judgement.verdict)
}

/// Each program that needs no right answer, with its verdict on every case.
fn effortless(grader: &Grader<'_>) -> IndexMap<&'static str, Verdicts> {
    let outputs = |case: &Case| match &grader.panel.tutor {
        Some(tutor) => tutor.lazy_outputs(&case.input),
        None => [("prints nothing", Vec::new()), ("copies its input", case.input.to_vec())]
            .map(|(description, bytes)| LazyOutput { description, output: Output(Some(bytes)) })
            .into(),
    };
    let judge = |case: &Case| -> Vec<_> {
        outputs(case)
            .into_iter()
            .map(|lazy| (lazy.description, verdict(case, lazy.output.answer())))
            .collect()
    };
    let mut programs: IndexMap<_, Verdicts> = IndexMap::new();
    for (program, verdict) in grader.suite.cases.par_iter().flat_map_iter(judge).collect::<Vec<_>>() {
        programs.entry(program).or_default().push(verdict);
    }
    programs
}

/// The right answers with the most points behind them, each with a case that it is for. Only one that
/// is right in a group without `requires` can earn anything.
fn commonest_answers<'a>(grader: &'a Grader<'_>) -> Vec<(Vec<u8>, &'a str)> {
    let suite = &grader.suite;
    let answer = |case: &Case| case.reference.as_deref().map(<[u8]>::to_vec).or_else(|| case.judge.solve());
    let (open, gated): (Vec<_>, Vec<_>) = suite.groups.iter().partition(|group| group.requires.is_none());
    let mut answers: IndexMap<_, (f64, &Case)> = IndexMap::new();
    for group in open.into_iter().chain(gated) {
        for case in &suite.cases[group.cases.clone()] {
            let Some(answer) = answer(case).filter(|answer| !answer.trim_ascii().is_empty()) else {
                continue;
            };
            let digest = blake3::hash(answer.trim_ascii());
            if group.requires.is_none() || answers.contains_key(&digest) {
                answers.entry(digest).or_insert((0.0, case)).0 +=
                    group.summary.points / group.cases.len() as f64;
            }
        }
    }
    answers.sort_by(|_, a, _, b| b.0.total_cmp(&a.0));
    answers.values().take(CONSTANTS).filter_map(|(_, case)| Some((answer(case)?, &*case.id))).collect()
}

/// The score for these verdicts, and the cases that contribute to it.
fn earned<'a>(grader: &'a Grader<'_>, verdicts: &[Verdict]) -> (f64, Vec<&'a str>) {
    let (suite, credit) = (&grader.suite, grader.settings().wrong_format_credit);
    let share = |group: &Group| score::share(verdicts[group.cases.clone()].to_vec(), group.scoring, credit);
    let shares: Vec<f64> = suite.groups.iter().map(share).collect();
    let (mut score, mut paying) = (0.0, Vec::new());
    for (index, group) in suite.groups.iter().enumerate() {
        let mut chain = std::iter::successors(Some(index), |index| suite.groups[*index].requires);
        if group.summary.points > 0.0 && chain.all(|index| shares[index] > 0.0) {
            score += group.summary.points * shares[index];
            let pays = |case: &usize| score::share([verdicts[*case]], group.scoring, credit) > 0.0;
            paying.extend(group.cases.clone().filter(pays).map(|case| &*suite.cases[case].id));
        }
    }
    (score, paying)
}
