//! Turns verdicts into points. Nothing is rounded here.

use crate::config::Scoring;
use crate::config::units::Fraction;
use crate::results::Verdict;

/// The share of a group's points that these verdicts earn.
pub fn share(verdicts: impl IntoIterator<Item = Verdict>, scoring: Scoring, wrong_format: Fraction) -> f64 {
    let credits = verdicts.into_iter().map(|verdict| match verdict {
        Verdict::Pass => 1.0,
        Verdict::WrongFormat => wrong_format.0,
        _ => 0.0,
    });
    let credits: Vec<f64> = credits.collect();
    match scoring {
        _ if credits.is_empty() => 0.0,
        Scoring::EachCase => credits.iter().sum::<f64>() / credits.len() as f64,
        Scoring::AllOrNothing => credits.into_iter().fold(1.0, f64::min),
    }
}

/// The score after deductions, which never take it below zero.
pub fn after(raw: f64, deductions: &[crate::results::Deduction]) -> f64 {
    deductions.iter().fold(raw, |score, deduction| score - deduction.points).max(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::Verdict::*;
    use crate::results::round_points;

    #[test]
    fn each_case_earns_an_equal_share() {
        assert_eq!(share([Pass, WrongFormat, Crash, Skipped], Scoring::EachCase, Fraction(0.5)), 0.375);
    }

    #[test]
    fn all_or_nothing_earns_what_its_worst_case_does() {
        let of = |verdicts: [Verdict; 2]| share(verdicts, Scoring::AllOrNothing, Fraction(0.5));
        assert_eq!([of([Pass, Pass]), of([Pass, WrongFormat]), of([Pass, Timeout])], [1.0, 0.5, 0.0]);
    }

    #[test]
    fn true_halves_round_up_whatever_their_binary_form() {
        assert_eq!([1.005, 2.675, 100.0 / 3.0, 0.1 + 0.2].map(round_points), [1.01, 2.68, 33.33, 0.3]);
    }
}
