//! The score table of a class, and what changed since the last run.

use std::collections::BTreeMap;

use super::style::{BAD, FAINT, NOTICE, STRONG, indent, paint, paragraphs, score_style};
use super::table::{Align, table};
use crate::report::overview;
use crate::results::store::Earlier;
use crate::results::{Results, Status, Submission, points};
use crate::text;

pub fn class(results: &Results) -> String {
    let hint = overview::class_hint(results)
        .map(|hint| format!("{} {}\n", paint(NOTICE.bold(), "Hint:"), text::visible(hint)));
    paragraphs([
        scores(results),
        summary(results),
        withheld(results),
        for_review(results),
        hint.unwrap_or_default(),
    ])
}

fn scores(results: &Results) -> String {
    let has_names = results.submissions.iter().any(|submission| submission.name != submission.id);
    let has_deductions = results.submissions.iter().any(|submission| !submission.deductions.is_empty());
    let if_any = |any: bool, cell: String| if any { cell } else { String::new() };
    let heading = [
        "submission".to_owned(),
        if_any(has_names, "name".into()),
        "score".into(),
        if_any(has_deductions, "raw".into()),
        "passed".into(),
        String::new(),
    ];
    let mut rows = vec![heading.map(|title| paint(FAINT, title))];
    rows.extend(results.submissions.iter().map(|submission| {
        let score = match submission.score {
            Some(score) => paint(score_style(score, results.max_score), points(score)),
            None => paint(BAD.bold(), "withheld"),
        };
        [
            text::visible(&submission.id),
            if_any(has_names, text::snippet(&submission.name, 28)),
            score,
            if_any(!submission.deductions.is_empty(), submission.raw_score.map(points).unwrap_or_default()),
            if_any(
                submission.status == Status::Graded,
                format!("{}/{}", submission.passed(), submission.cases.len()),
            ),
            overview::headline(submission).filter(|_| submission.score.is_some()).unwrap_or_default(),
        ]
    }));
    table([Align::Left, Align::Left, Align::Right, Align::Right, Align::Right, Align::Left], &rows)
}

fn summary(results: &Results) -> String {
    let mut scores: Vec<f64> = results.submissions.iter().filter_map(|submission| submission.score).collect();
    scores.sort_by(f64::total_cmp);
    let count = scores.len();
    if count == 0 {
        return String::new();
    }
    let mean = points(scores.iter().sum::<f64>() / count as f64);
    let median = points(f64::midpoint(scores[(count - 1) / 2], scores[count / 2]));
    let full = scores.iter().filter(|score| **score >= results.max_score).count();
    format!(
        "{count} graded: mean {mean} of {}, median {median}, {full} with full marks\n",
        points(results.max_score)
    )
}

fn withheld(results: &Results) -> String {
    listing(results, &paint(BAD.bold(), "Withheld, with no score:"), |submission| {
        let in_full = submission.findings.iter().find(|finding| finding.kind == "withheld");
        in_full.map(|finding| &*finding.message).or(submission.withheld_reason.as_deref())
    })
}

fn for_review(results: &Results) -> String {
    listing(results, &paint(NOTICE.bold(), "For review:"), |submission| {
        submission.findings.iter().find(|finding| finding.review).map(|finding| &*finding.message)
    })
}

fn listing(results: &Results, title: &str, remark: impl Fn(&Submission) -> Option<&str>) -> String {
    let row =
        |submission: &Submission| Some([text::visible(&submission.id), text::visible(remark(submission)?)]);
    let rows: Vec<[String; 2]> = results.submissions.iter().filter_map(row).collect();
    if rows.is_empty() {
        String::new()
    } else {
        format!("{title}\n{}", indent(&table([Align::Left; 2], &rows)))
    }
}

/// Whose score differs from the results that these replace.
pub fn changes(earlier: &Earlier, results: &Results) -> String {
    let mut scores: BTreeMap<&str, [String; 2]> = BTreeMap::new();
    let before = earlier.submissions.iter().map(|one| (0, &one.id, one.score));
    for (side, id, score) in before.chain(results.submissions.iter().map(|one| (1, &one.id, one.score))) {
        let pair = scores.entry(id).or_insert_with(|| ["absent".into(), "absent".into()]);
        pair[side] = score.map_or("withheld".into(), points);
    }
    let changed = scores.into_iter().filter(|(_, [before, now])| before != now);
    let rows: Vec<_> =
        changed.map(|(id, [before, now])| [text::visible(id), format!("{before} → {now}")]).collect();
    if rows.is_empty() {
        return "No score changed since the last run.\n".to_owned();
    }
    let title = paint(STRONG, format!("{} changed since the last run:", text::count(rows.len(), "score")));
    format!("{title}\n{}", indent(&table([Align::Left; 2], &rows)))
}
