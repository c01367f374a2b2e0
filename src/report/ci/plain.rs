//! A submission's results as plain text, which each CI format wraps in its own way.

use crate::report::overview::{self, Mistake, Standing};
use crate::report::terminal;
use crate::results::{
    Case, Category, Counterexample, Deduction, Diff, Finding, Location, Picture, Results, Status, Submission,
    points,
};
use crate::text;

/// Further cases named under the one that shows a mistake.
const CASES_NAMED: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Error,
    Warning,
    Notice,
}

/// One thing to tell the student. Its text holds no control character but the line break.
pub struct Message {
    pub level: Level,
    pub title: String,
    pub body: String,
    pub location: Option<Location>,
}

impl Message {
    fn new(level: Level, title: &str, body: &str) -> Self {
        Self { level, title: text::visible(title), body: text::visible_lines(body), location: None }
    }

    fn at(self, location: Option<&Location>) -> Self {
        Self { location: location.cloned(), ..self }
    }

    pub fn text(&self) -> String {
        let place = self.location.as_ref().map(|place| format!(" ({})", text::visible(place.to_string())));
        format!("{}{}\n{}", self.title, place.unwrap_or_default(), self.body).trim_end().to_owned()
    }
}

pub fn join(messages: impl IntoIterator<Item = Message>) -> String {
    paragraphs(messages.into_iter().map(|message| message.text()))
}

/// Joins the parts that are not empty with blank lines.
pub fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// "85 of 100 points", with what was not checked.
pub fn score(results: &Results, submission: &Submission) -> String {
    let Some(score) = submission.score else { return "not graded".to_owned() };
    let earned = format!("{} of {} points", points(score), points(results.max_score));
    if results.unchecked_points > 0.0 {
        format!("{earned} ({} more in hidden groups were not checked)", points(results.unchecked_points))
    } else {
        earned
    }
}

/// "7.5 of 10 points".
pub fn group_score(standing: &Standing<'_>) -> String {
    match standing.score {
        Some(score) => format!("{} of {} points", points(score), points(standing.group.points)),
        None => format!("{} points, not checked", points(standing.group.points)),
    }
}

/// Why no case was judged: a withheld grade or a failed build.
pub fn blocker(submission: &Submission) -> Option<Message> {
    match submission.status {
        Status::Graded => None,
        Status::Withheld => {
            let reason = overview::withheld_reason(submission);
            let body = format!("{reason}\nThis is not a zero. Tell the course staff.");
            Some(Message::new(Level::Error, "Not graded: the grade is withheld", &body))
        }
        Status::BuildFailed => {
            let build = submission.build.as_ref();
            let log = build.map(|build| build.log.clone()).unwrap_or_default();
            let body = paragraphs([overview::build_error(submission).to_owned(), log]);
            let location = build.and_then(|build| build.error.as_ref()?.location.as_ref());
            Some(Message::new(Level::Error, "The build failed", &body).at(location))
        }
    }
}

/// The diagnoses, then the counterexample.
pub fn leads(submission: &Submission) -> impl Iterator<Item = Message> {
    let diagnoses = overview::findings(submission, Category::Diagnosis).map(finding);
    diagnoses.chain(submission.counterexample.as_ref().map(counterexample))
}

/// Broken rules, then notes.
pub fn remarks(submission: &Submission) -> impl Iterator<Item = Message> {
    let of = |category| overview::findings(submission, category);
    of(Category::Rule).chain(of(Category::Note)).map(finding)
}

pub fn finding(finding: &Finding) -> Message {
    let (level, label) = match finding.category {
        Category::Diagnosis => (Level::Warning, "Diagnosis"),
        Category::Rule => (Level::Warning, "Course rule"),
        Category::Note => (Level::Notice, "Note"),
    };
    Message::new(level, &format!("{label}: {}", finding.kind), &finding.message).at(finding.location.as_ref())
}

pub fn deduction(deduction: &Deduction) -> Message {
    let (level, change) =
        if deduction.points > 0.0 { (Level::Warning, "deducted") } else { (Level::Notice, "added") };
    Message::new(level, &format!("Points {change}: {}", points(deduction.points.abs())), &deduction.reason)
}

/// One message for each mistake among `cases`, and one for each reason to skip.
pub fn failures(cases: &[&Case]) -> Vec<Message> {
    let mistakes = overview::mistakes_among(cases.iter().copied().filter(|case| case.verdict.is_failure()));
    let skips = overview::skips(cases.iter().copied()).into_iter().map(|(reason, count)| {
        Message::new(Level::Notice, &format!("{} skipped", text::count(count, "case")), reason)
    });
    mistakes.iter().map(mistake).chain(skips).collect()
}

fn mistake(mistake: &Mistake<'_>) -> Message {
    let others = &mistake.cases[1..];
    let mut named: Vec<String> = others.iter().take(CASES_NAMED).map(|case| case.id.to_string()).collect();
    if others.len() > CASES_NAMED {
        named.push(format!("{} more", others.len() - CASES_NAMED));
    }
    let also = if others.is_empty() { String::new() } else { format!("Also: {}", text::list(named)) };
    let example = format!("{}: {}", mistake.example().id, case(mistake.example()));
    Message::new(Level::Error, &mistake.title(), &paragraphs([example, also]))
}

/// Why a case failed, with its evidence.
pub fn case(case: &Case) -> String {
    let mut parts = vec![overview::reason(case).to_owned()];
    if let Some(detail) = &case.detail {
        parts.extend([
            comparison(detail.picture.as_ref(), detail.diff.as_ref()),
            labelled("Input", &detail.input),
            labelled("Standard error", &detail.stderr),
            labelled("Note for staff", detail.staff_note.as_deref().unwrap_or_default()),
        ]);
    }
    text::visible_lines(paragraphs(parts))
}

fn counterexample(found: &Counterexample) -> Message {
    let body = paragraphs([
        format!("{}: {}", overview::verdict_phrase(found.verdict), found.reason),
        comparison(found.picture.as_ref(), found.diff.as_ref()),
        labelled("Input", &found.input),
        labelled("Run it again", &found.command),
    ]);
    Message::new(Level::Notice, "A small input that fails", &body)
}

fn labelled(label: &str, body: &str) -> String {
    if body.is_empty() { String::new() } else { format!("{label}:\n{}", body.trim_end()) }
}

fn comparison(picture: Option<&Picture>, diff: Option<&Diff>) -> String {
    let drawings = picture.map(terminal::picture).into_iter().chain(diff.map(terminal::diff));
    paragraphs(drawings.map(|styled| anstream::adapter::strip_str(&styled).to_string().trim_end().to_owned()))
}
