//! The words that every report uses for a result.

use crate::results::{Case, Submission, Verdict};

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
pub(super) fn opening(reason: &str) -> &str {
    let varies = |character: char| character.is_ascii_digit() || "\"`“(".contains(character);
    reason.split(varies).next().unwrap_or(reason).trim_end_matches(['-', ' '])
}
