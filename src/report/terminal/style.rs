//! The palette, and small pieces of layout. Colour never carries a meaning alone.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::text;

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const NOTICE: Style = AnsiColor::Yellow.on_default();
pub const ACCENT: Style = AnsiColor::Cyan.on_default();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn indent(block: &str) -> String {
    block.lines().map(|line| if line.is_empty() { "\n".to_owned() } else { format!("  {line}\n") }).collect()
}

/// Someone else's text under a title, behind a bar that no line of theirs can leave.
pub fn quoted(title: &str, body: &str, max_lines: usize) -> String {
    let mut block = format!("{}\n", paint(FAINT, title));
    let bar = paint(FAINT, "│");
    for line in body.lines().take(max_lines) {
        block += &format!("{bar} {}\n", text::visible(line));
    }
    match body.lines().count().saturating_sub(max_lines) {
        0 => block,
        more => block + &format!("{bar} {}\n", paint(FAINT, format!("… {}", text::count(more, "more line")))),
    }
}

/// Joins blocks that each end in a line break, with an empty line between them.
pub fn paragraphs(blocks: impl IntoIterator<Item = String>) -> String {
    blocks.into_iter().filter(|block| !block.is_empty()).collect::<Vec<_>>().join("\n")
}

pub fn score_style(score: f64, max: f64) -> Style {
    match score {
        _ if score >= max => GOOD,
        0.0 => BAD,
        _ => NOTICE,
    }
}
