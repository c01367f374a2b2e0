//! `report.html`: the whole class, for staff.

use askama::Template;

use super::assets::{Inline, STAFF_SCRIPT, STAFF_STYLE};
use super::card::{Audience, Card, percent};
use crate::report::overview::{self, Tallies, Tally};
use crate::results::{Group, Results, Status, Submission, points, round_points};
use crate::text;

/// Illustrated cases are most of a page's weight, so the failing students share about this many.
const EXAMPLES_IN_ALL: usize = 800;
/// With more groups than this, their scores are left to the drill-down.
const MOST_GROUP_COLUMNS: usize = 12;

#[derive(Template)]
#[template(path = "staff.html")]
struct Page<'a> {
    results: &'a Results,
    /// One for each submission.
    headlines: Vec<String>,
    tallies: Tallies<'a>,
    /// The scores that were given, from low to high.
    scores: Vec<f64>,
    audience: Audience,
    style: &'a Inline,
    script: Option<&'a Inline>,
}

/// Submissions under a heading.
type Listing<'a> = (&'a str, Vec<&'a Submission>);

/// A bar of the distribution.
struct Bin {
    /// The lowest percentage in the bin.
    from: usize,
    count: usize,
    /// As a percentage of the tallest bar.
    height: u8,
}

pub fn staff(results: &Results) -> String {
    let submissions = &results.submissions;
    let mut scores: Vec<f64> = submissions.iter().filter_map(|submission| submission.score).collect();
    scores.sort_by(f64::total_cmp);
    let failing = submissions.iter().filter(|submission| submission.failures().next().is_some()).count();
    let page = Page {
        results,
        headlines: submissions.iter().map(|one| overview::headline(one).unwrap_or_default()).collect(),
        tallies: overview::case_tallies(results),
        scores,
        audience: Audience::Staff { examples: EXAMPLES_IN_ALL / failing.max(1) },
        style: &STAFF_STYLE,
        script: Some(&STAFF_SCRIPT),
    };
    page.to_string()
}

impl<'a> Page<'a> {
    fn with_status(&self, status: Status) -> impl Iterator<Item = &'a Submission> {
        self.results.submissions.iter().filter(move |submission| submission.status == status)
    }

    fn withheld(&self) -> Vec<Listing<'a>> {
        overview::largest_first(
            self.with_status(Status::Withheld).map(|one| (overview::withheld_reason(one), one)),
        )
    }

    fn to_review(&self) -> usize {
        self.results.submissions.iter().filter(|submission| submission.needs_review()).count()
    }

    /// The members of a shared fault, by what is said of each.
    fn variants(&self, members: &[usize]) -> Vec<Listing<'_>> {
        let described =
            members.iter().map(|&at| (self.headlines[at].as_str(), &self.results.submissions[at]));
        overview::largest_first(described)
    }

    fn is_full(&self, score: f64) -> bool {
        score >= round_points(self.results.max_score)
    }

    fn full_marks(&self) -> usize {
        self.scores.iter().filter(|score| self.is_full(**score)).count()
    }

    fn median(&self) -> Option<f64> {
        let upper = self.scores.get(self.scores.len() / 2)?;
        Some(upper.midpoint(self.scores[(self.scores.len() - 1) / 2]))
    }

    fn mean(&self) -> f64 {
        self.scores.iter().sum::<f64>() / self.scores.len() as f64
    }

    /// Ten bins of ten percent, and one for full marks.
    fn distribution(&self) -> Vec<Bin> {
        let mut counts = [0; 11];
        for &score in &self.scores {
            // Rounding first keeps a score that is exactly on a boundary out of the bin below.
            let tenth = ((score / self.results.max_score * 1e7).round() / 1e6) as usize;
            counts[if self.is_full(score) { 10 } else { tenth.min(9) }] += 1;
        }
        let tallest = counts.into_iter().max().unwrap_or(0);
        let bin = |(tenth, count)| Bin { from: 10 * tenth, count, height: share(count, tallest) };
        counts.into_iter().enumerate().map(bin).collect()
    }

    fn group_columns(&self) -> &'a [Group] {
        let groups = &self.results.groups;
        if (2..=MOST_GROUP_COLUMNS).contains(&groups.len()) { groups } else { &[] }
    }

    /// Each submission with its headline, withheld grades first.
    fn rows(&self) -> Vec<(&'a Submission, &str)> {
        let mut rows: Vec<_> =
            self.results.submissions.iter().zip(self.headlines.iter().map(String::as_str)).collect();
        rows.sort_by_key(|(submission, _)| submission.status != Status::Withheld);
        rows
    }

    /// The words by which the script filters a row: its state, and the numbers of its failed cases.
    fn tags(&self, submission: &Submission) -> String {
        let mut tags = submission.status.name().to_owned();
        if let Some(score) = submission.score {
            tags.push_str(if self.is_full(score) { " full" } else { " short" });
        }
        if submission.needs_review() {
            tags.push_str(" review");
        }
        let failures = submission.failures().filter(|_| submission.status == Status::Graded);
        for number in failures.filter_map(|case| self.tallies.get_index_of(&*case.id)) {
            tags.push(' ');
            tags.push_str(itoa::Buffer::new().format(number));
        }
        tags
    }

    /// Each case with its number, the least passed first. Those that nobody ran come last.
    fn cases(&self) -> Vec<(usize, &'a str, Tally)> {
        let mut cases: Vec<_> =
            self.tallies.iter().enumerate().map(|(number, (id, tally))| (number, *id, *tally)).collect();
        cases.sort_by_key(|(_, _, tally)| (tally.ran == 0, share(tally.passed, tally.ran)));
        cases
    }

    fn card(&self, submission: &'a Submission) -> Card<'a> {
        Card::new(self.results, submission, self.audience)
    }
}

fn share(part: usize, whole: usize) -> u8 {
    percent(part as f64, whole as f64)
}
