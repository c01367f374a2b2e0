//! Annotations, a log and a step summary for GitHub Actions.

use std::fmt::Write;

use super::plain::{self, Level, Message};
use crate::report::overview::{self, Standing};
use crate::results::{Status, StudentView};
use crate::text;

/// GitHub shows this many annotations of each level for a step.
const ANNOTATIONS_PER_LEVEL: usize = 10;
/// GitHub's limit is 4096 UTF-16 units, and a character takes up to two.
const ANNOTATION_LENGTH: usize = 2000;
const TITLE_LENGTH: usize = 120;
/// GitHub rejects a summary over 1 MiB whole. The rest is room for what else the step appends.
const SUMMARY_BYTES: usize = 900 * 1024;

pub struct Github {
    /// For the step's standard output.
    pub log: String,
    /// Markdown to append to the file that `GITHUB_STEP_SUMMARY` names.
    pub summary: String,
}

/// `token` must be fresh and random: whoever can guess it can issue workflow commands.
/// `path_prefix` is the submission's folder, relative to the repository.
pub fn github(view: &StudentView, token: &str, path_prefix: &str) -> Github {
    let (results, submission) = (view.results(), view.submission());
    let heading = text::visible(format!("{}: {}", results.assignment, plain::score(results, submission)));
    let mut messages = Vec::from_iter(plain::blocker(submission));
    let mut standings = Vec::new();
    messages.extend(plain::leads(submission));
    if submission.status == Status::Graded {
        standings = overview::standings(results, submission);
        messages.extend(plain::failures(&Vec::from_iter(&submission.cases)));
        messages.extend(standings.iter().filter_map(hidden_loss));
    }
    messages.extend(submission.deductions.iter().map(plain::deduction));
    messages.extend(plain::remarks(submission));

    let texts = std::iter::once(heading.clone()).chain(messages.iter().map(Message::text));
    let mut log = format!("::stop-commands::{token}\n{}\n::{token}::\n", plain::paragraphs(texts));
    let score =
        Message { level: Level::Notice, title: "Score".into(), body: heading.clone(), location: None };
    for level in [Level::Error, Level::Warning, Level::Notice] {
        let of_level = std::iter::once(&score).chain(&messages).filter(|message| message.level == level);
        log.extend(of_level.take(ANNOTATIONS_PER_LEVEL).map(|message| annotation(message, path_prefix)));
    }
    Github { log, summary: summary(&heading, &standings, &messages) }
}

fn hidden_loss(standing: &Standing<'_>) -> Option<Message> {
    (standing.group.hidden && standing.score.is_some() && !standing.is_full()).then(|| Message {
        level: Level::Error,
        title: format!("Hidden group {}", text::visible(overview::group_label(&standing.group.name))),
        body: plain::group_score(standing),
        location: None,
    })
}

fn annotation(message: &Message, path_prefix: &str) -> String {
    let command = match message.level {
        Level::Error => "error",
        Level::Warning => "warning",
        Level::Notice => "notice",
    };
    let place = message.location.as_ref().map(|location| {
        let folders = path_prefix.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
        let path = folders.chain([location.file.as_str()]).collect::<Vec<_>>().join("/");
        format!("file={},line={},", property(&text::visible(path)), location.line)
    });
    let title = property(&text::snippet(&message.title, TITLE_LENGTH));
    let mut body: String = message.body.chars().take(ANNOTATION_LENGTH).collect();
    if body.len() < message.body.len() {
        body.push('…');
    }
    format!("::{command} {}title={title}::{}\n", place.unwrap_or_default(), data(&body))
}

/// The runner also takes `##[` anywhere in a line for a command, and has no escape for it.
fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\n', "%0A").replace("##[", "## [")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

fn summary(heading: &str, standings: &[Standing<'_>], messages: &[Message]) -> String {
    let mut page = format!("## {}\n", markdown(heading));
    if !standings.is_empty() {
        page.push_str("\n| Group | Result | Cases passed | Score |\n|---|---|--:|--:|\n");
    }
    for block in standings.iter().map(table_row).chain(messages.iter().map(section)) {
        if page.len() + block.len() > SUMMARY_BYTES {
            page.push_str("\nThe rest is in the step's log.\n");
            break;
        }
        page.push_str(&block);
    }
    page
}

fn table_row(standing: &Standing<'_>) -> String {
    let result = match standing.score {
        None => "not run",
        Some(_) if standing.is_full() => "✓ passed",
        Some(_) => "✗ **failed**",
    };
    let cases = if standing.group.hidden {
        "hidden".to_owned()
    } else {
        format!("{} of {}", standing.passed(), standing.cases.len())
    };
    let name = markdown(&text::visible(overview::group_label(&standing.group.name)));
    format!("| {name} | {result} | {cases} | {} |\n", plain::group_score(standing))
}

fn section(message: &Message) -> String {
    let mut section = format!("\n### {}\n\n", markdown(&message.title));
    if let Some(location) = &message.location {
        let _ = writeln!(section, "At {}\n", markdown(&text::visible(location.to_string())));
    }
    if message.body.contains('\n') {
        let longest_run = message.body.split(|character| character != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest_run.max(2) + 1);
        let _ = writeln!(section, "{fence}text\n{}\n{fence}", message.body);
    } else {
        let _ = writeln!(section, "{}", markdown(message.body.trim()));
    }
    section
}

/// One line of text that Markdown shows as it is.
fn markdown(line: &str) -> String {
    let mut escaped = String::with_capacity(line.len());
    for character in line.chars() {
        if character.is_ascii_punctuation() && !",;'\"?%/".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
