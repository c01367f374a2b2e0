//! What `check` prints: the score, the one thing to fix first, then the rest in brief.

use super::evidence;
use super::style::{BAD, FAINT, GOOD, NOTICE, STRONG, indent, paint, paragraphs, quoted, score_style};
use super::table::{Align, table};
use crate::report::overview::{self, Mistake};
use crate::results::{
    Case, Category, Counterexample, Detail, Diff, Finding, Picture, Results, Status, Submission, Transcript,
    Verdict, points,
};
use crate::text::{self, visible};

const ADVICE_WIDTH: usize = 78;
const QUOTED_LINES: usize = 12;
/// Bytes of each text that `--case` prints.
const FULL_TEXT: usize = 256 << 10;

/// `results` holds the one submission, with whatever this reader may not see already removed.
pub fn check(results: &Results) -> String {
    let submission = &results.submissions[0];
    let mistakes = overview::mistakes(submission);
    let lead = lead_finding(submission);
    let is_listed = |finding: &&Finding| {
        lead.is_none_or(|lead| !std::ptr::eq(lead, *finding)) && finding.kind != "no-solver"
    };
    let listed = |category| overview::findings(submission, category).filter(is_listed);
    let mut problems: Vec<_> = listed(Category::Diagnosis).chain(listed(Category::Rule)).collect();
    // A leak that is no broken rule costs nothing, so it comes last.
    problems.sort_by_key(|finding| finding.category == Category::Diagnosis && finding.kind == "leak");
    let shown = shown_mistake(submission, lead, &mistakes);
    let first = fix_first(submission, lead, shown);
    // A finding may be another view of the first problem, so it is not called one more thing to fix.
    let rest = if first.is_empty() { "Worth fixing:" } else { "Also found:" };
    paragraphs([
        heading(results, submission),
        first,
        groups(results, submission),
        other_failures(&mistakes, shown),
        finding_list(rest, problems.into_iter()),
        finding_list("Notes:", listed(Category::Note)),
    ])
}

/// One case in full, whether it passed or not.
pub fn one_case(
    submission: &Submission,
    input: &[u8],
    expected: Option<&[u8]>,
    written: Option<&Transcript>,
) -> String {
    let (Some(case), Some(written)) = (submission.cases.first(), written) else {
        return fix_first(submission, None, None);
    };
    let verdict = match case.verdict {
        Verdict::Pass => paint(GOOD.bold(), "pass"),
        verdict => format!("{}: {}", paint(BAD.bold(), verdict.name()), visible(overview::reason(case))),
    };
    let whole = |title, body: Option<&[u8]>| {
        body.map(|body| quoted(title, &text::excerpt(body, FULL_TEXT), usize::MAX)).unwrap_or_default()
    };
    let if_any = |title, body: &[u8]| whole(title, Some(body).filter(|body| !body.is_empty()));
    let detail = case.detail.as_deref().cloned().unwrap_or_default();
    paragraphs([
        format!("{}: {verdict}\n", paint(STRONG, visible(&*case.id))),
        whole("input", Some(input)),
        if_any("reference output", expected.unwrap_or_default()),
        whole("your output", written.output.as_deref()),
        if_any("your stdout", &written.messages),
        if_any("your stderr", &written.stderr),
        if_any("checker's note for staff", detail.staff_note.unwrap_or_default().as_bytes()),
        detail.picture.as_ref().map(evidence::picture_with_legend).unwrap_or_default(),
        detail.diff.as_ref().map(evidence::diff).unwrap_or_default(),
        finding_list(
            "Found:",
            submission.findings.iter().filter(|finding| finding.category != Category::Note),
        ),
    ])
}

fn heading(results: &Results, submission: &Submission) -> String {
    let title = paint(STRONG, format!("{} · {}:", visible(&results.assignment), visible(&submission.id)));
    let Some(score) = submission.score else { return format!("{title} {}\n", paint(BAD.bold(), "no grade")) };
    let score = paint(
        score_style(score, results.max_score).bold(),
        format!("{} / {}", points(score), points(results.max_score)),
    );
    let mut heading = format!("{title} {score}");
    if submission.status == Status::Graded {
        heading +=
            &format!("  ({} of {} passed)", submission.passed(), text::count(submission.cases.len(), "case"));
    }
    if results.unchecked_points > 0.0 {
        let left_out =
            format!("This check leaves out {} points of hidden cases.", points(results.unchecked_points));
        heading += &format!("\n{}", paint(FAINT, left_out));
    }
    heading + "\n"
}

/// The finding that best explains the lost points.
fn lead_finding(submission: &Submission) -> Option<&Finding> {
    let rule = overview::findings(submission, Category::Rule)
        .next()
        .filter(|_| submission.failures().next().is_none());
    overview::cause(submission).or(rule).filter(|_| submission.status == Status::Graded)
}

/// The failures that go with the lead. A diagnosis without a counterexample may be about any of them.
fn shown_mistake<'a>(
    submission: &Submission,
    lead: Option<&Finding>,
    mistakes: &'a [Mistake<'a>],
) -> Option<&'a Mistake<'a>> {
    let is_diagnosis = lead.is_some_and(|lead| lead.category == Category::Diagnosis);
    match &submission.counterexample {
        Some(example) if is_diagnosis => mistakes.iter().find(|mistake| mistake.verdict() == example.verdict),
        None if is_diagnosis && mistakes.len() > 1 => None,
        _ => mistakes.first(),
    }
}

fn fix_first(submission: &Submission, lead: Option<&Finding>, mistake: Option<&Mistake<'_>>) -> String {
    let label = paint(NOTICE.bold(), "Fix first:");
    if let Some(reason) = &submission.withheld_reason {
        return format!(
            "The grade is withheld, which is not a failure of the program: {}\n",
            visible(reason)
        );
    }
    if let Some(build) = submission.build.as_ref().filter(|_| submission.status == Status::BuildFailed) {
        let error = build.error.as_ref().map_or("it does not build".into(), ToString::to_string);
        let log = if build.log.is_empty() {
            String::new()
        } else {
            indent(&quoted("build log", &build.log, 2 * QUOTED_LINES))
        };
        return paragraphs([format!("{label} {}\n", visible(error)), log]);
    }
    let sentence = match (lead, mistake) {
        (Some(finding), _) => sentence(finding),
        (None, Some(mistake)) => format!("{}.", mistake.title()),
        (None, None) => return String::new(),
    };
    let example = mistake.map(|mistake| match &submission.counterexample {
        Some(small) if small.verdict == mistake.verdict() => small_example(small, mistake.example()),
        _ => case_example(mistake.example()),
    });
    paragraphs([
        format!("{label} {}\n", headline_apart(&sentence, lead)),
        indent(&example.unwrap_or_default()),
    ])
}

/// Sets a diagnosis's headline apart from its advice.
fn headline_apart(sentence: &str, lead: Option<&Finding>) -> String {
    match sentence.split_once(". ").filter(|_| lead.is_some_and(|lead| lead.category == Category::Diagnosis))
    {
        Some((headline, advice)) => {
            format!("{}\n{}", paint(STRONG, format!("{headline}.")), indent(&folded(advice)).trim_end())
        }
        None => sentence.to_owned(),
    }
}

/// Breaks plain text between words.
fn folded(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < ADVICE_WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}

/// `case` failed in the same way.
fn small_example(example: &Counterexample, case: &Case) -> String {
    let stderr = case
        .detail
        .as_ref()
        .map(|detail| &detail.stderr)
        .filter(|stderr| example.verdict == Verdict::Crash && !stderr.is_empty());
    paragraphs([
        format!("On this small input, {}.\n", visible(&example.reason)),
        comparison(example.picture.as_ref(), example.diff.as_ref()),
        quoted("input", &example.input, 2 * QUOTED_LINES),
        stderr
            .map(|stderr| quoted(&format!("stderr on {}", visible(&*case.id)), stderr, QUOTED_LINES))
            .unwrap_or_default(),
        format!("{}\n{}\n", paint(FAINT, "run it again with"), visible(&example.command)),
    ])
}

fn case_example(case: &Case) -> String {
    let sentence = format!("{}: {}\n", paint(STRONG, visible(&*case.id)), visible(overview::reason(case)));
    let Some(detail) = &case.detail else { return sentence };
    let input = detail.picture.is_none().then(|| quoted("input", &detail.input, QUOTED_LINES));
    paragraphs([
        sentence,
        input.unwrap_or_default(),
        comparison(detail.picture.as_ref(), detail.diff.as_ref()),
        logs(detail),
    ])
}

/// Whichever shows the difference, or both when the program gave nothing to draw.
fn comparison(picture: Option<&Picture>, diff: Option<&Diff>) -> String {
    let is_telling =
        picture.is_some_and(|picture| !picture.actual.is_empty() && picture.actual != picture.expected);
    let diff = diff.filter(|_| !is_telling).map(evidence::diff);
    let picture = picture.filter(|picture| diff.is_none() || picture.actual != picture.expected);
    paragraphs(picture.map(evidence::picture_with_legend).into_iter().chain(diff))
}

fn logs(detail: &Detail) -> String {
    let logs = [
        ("stderr", &*detail.stderr),
        ("checker's note for staff", detail.staff_note.as_deref().unwrap_or_default()),
    ];
    paragraphs(
        logs.into_iter()
            .filter(|(_, log)| !log.is_empty())
            .map(|(title, log)| quoted(title, log, QUOTED_LINES)),
    )
}

fn groups(results: &Results, submission: &Submission) -> String {
    if submission.status != Status::Graded {
        return String::new();
    }
    let standings = overview::standings(results, submission).into_iter().map(|standing| {
        let (name, max) =
            (visible(overview::group_label(&standing.group.name)), points(standing.group.points));
        let Some(score) = standing.score else {
            return ["·".into(), name, format!("? / {max}"), "hidden".into()].map(|cell| paint(FAINT, cell));
        };
        let remark = match overview::skips(standing.cases.iter().copied()).first() {
            Some((reason, _)) => format!("skipped: {}", visible(reason)),
            None => format!("{} of {} passed", standing.passed(), standing.cases.len()),
        };
        let mark = if standing.is_full() { paint(GOOD, "✓") } else { paint(BAD, "✗") };
        [mark, name, format!("{} / {max}", points(score)), paint(FAINT, remark)]
    });
    let deductions = submission.deductions.iter().map(|deduction| {
        [
            paint(BAD, "✗"),
            "deduction".into(),
            points(-deduction.points),
            paint(FAINT, visible(&deduction.reason)),
        ]
    });
    table(
        [Align::Left, Align::Left, Align::Right, Align::Left],
        &standings.chain(deductions).collect::<Vec<_>>(),
    )
}

/// One line for each other kind of failure, however many cases show it.
fn other_failures(mistakes: &[Mistake<'_>], shown: Option<&Mistake<'_>>) -> String {
    let Some(first) = shown.or(mistakes.first()) else { return String::new() };
    let others =
        mistakes.iter().filter(|mistake| shown.is_none_or(|shown| shown.verdict() != mistake.verdict()));
    let lines = others.map(|mistake| {
        let case = mistake.example();
        visible(format!("{}, such as {}: {}", mistake.title(), case.id, overview::reason(case)))
    });
    let how = format!("See one case in full with --case {}", shell_word(&first.example().id));
    bullets(if shown.is_some() { "Other failures:" } else { "Failures:" }, lines) + &paint(FAINT, how) + "\n"
}

fn shell_word(word: &str) -> String {
    visible(&*shlex::try_quote(word).unwrap_or_default())
}

fn finding_list<'a>(title: &str, findings: impl Iterator<Item = &'a Finding>) -> String {
    bullets(title, findings.map(sentence))
}

fn bullets(title: &str, items: impl Iterator<Item = String>) -> String {
    let lines: String = items.map(|item| format!("- {item}\n")).collect();
    if lines.is_empty() { lines } else { format!("{}\n{}", paint(STRONG, title), indent(&lines)) }
}

fn sentence(finding: &Finding) -> String {
    match &finding.location {
        Some(location) => format!("{}: {}", visible(location.to_string()), visible(&finding.message)),
        None => visible(&finding.message),
    }
}
