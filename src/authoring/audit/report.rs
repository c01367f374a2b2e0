//! What an audit found.

use crate::authoring::show::drawing;
use crate::report::terminal::style::{BAD, FAINT, GOOD, NOTICE, STRONG, indent, paint, paragraphs, quoted};
use crate::report::terminal::table::{Align, table};
use crate::suite::Case;
use crate::text;

/// The answer to one question about the suite.
pub struct Section {
    pub(super) title: &'static str,
    /// What was measured; `Err` says why nothing could be.
    pub(super) summary: Result<String, String>,
    pub problems: Vec<Problem>,
}

pub struct Problem {
    what: String,
    advice: String,
    /// Already laid out for the terminal.
    evidence: String,
}

impl Problem {
    pub(super) fn new(what: impl Into<String>, advice: impl Into<String>) -> Self {
        Self { what: what.into(), advice: advice.into(), evidence: String::new() }
    }

    /// A wrong program, with an input that it fails.
    pub(super) fn with_catcher(what: String, case: &Case) -> Self {
        let evidence =
            quoted(&case.id, &text::visible_lines(&case.input), usize::MAX) + &drawing(&*case.judge);
        Self { evidence, ..Self::new(what, "Add this input to a visible group to catch it:") }
    }
}

pub fn render(assignment: &str, sections: &[Section]) -> String {
    let row = |section: &Section| {
        let mark = match (&section.summary, section.problems.len()) {
            (Ok(_), 0) => paint(GOOD, "ok"),
            (Err(_), 0) => paint(NOTICE, "untested"),
            (_, count) => paint(BAD.bold(), text::count(count, "problem")),
        };
        let (Ok(summary) | Err(summary)) = &section.summary;
        [section.title.to_owned(), mark, text::visible(summary)]
    };
    let problems = sections.iter().flat_map(|section| &section.problems);
    let verdict = match problems.clone().count() {
        0 => paint(GOOD.bold(), "no problems"),
        count => paint(BAD.bold(), text::count(count, "problem")),
    };
    let details = problems.map(|problem| {
        let advice = format!("{}\n{}", paint(FAINT, text::visible(&problem.advice)), problem.evidence);
        format!("{} {}\n{}", paint(BAD.bold(), "problem:"), text::visible(&problem.what), indent(&advice))
    });
    let rows: Vec<_> = sections.iter().map(row).collect();
    let overview =
        format!("{}: {verdict}\n{}", paint(STRONG, assignment), indent(&table([Align::Left; 3], &rows)));
    paragraphs(details.chain([overview]))
}
