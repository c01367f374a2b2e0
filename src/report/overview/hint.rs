//! Suspecting the configuration when most of a class fails alike.

use std::hash::Hash;

use super::phrases::{build_error, opening, reason, verdict_phrase};
use super::{Tally, case_tallies, cause, largest_first, mistakes};
use crate::results::{Results, Status, Submission, Verdict};
use crate::text;

/// Fewer students than this say nothing about the configuration, however alike they fail.
const FEWEST_ALIKE: usize = 3;
/// A single case is suspect once this many students have run it and nine in ten fail.
const FEWEST_RUNS: usize = 5;
const QUOTE_WIDTH: usize = 160;
const CALLING_ADVICE: &str =
    "`args` (files or standard input and output), the messages and the reference outputs match the handout";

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

fn quote(message: &str) -> String {
    text::snippet(message.trim_end_matches('.'), QUOTE_WIDTH)
}
