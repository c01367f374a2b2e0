//! Draws pictures and diffs.

use super::style::{ACCENT, BAD, FAINT, GOOD, PLAIN, STRONG, paint};
use super::table::{Align, table};
use crate::results::{Diff, Picture, Side};
use crate::text;

/// Up to this many columns, cells are spaced out so that they look square.
const SPACED_COLUMNS: usize = 16;

/// Expected beside actual, with the fault pointed out from the side and from below.
pub fn picture(picture: &Picture) -> String {
    let columns = picture.expected.first().map_or(0, |row| row.chars().count());
    let gap = if columns <= SPACED_COLUMNS { " " } else { "" };
    let draw = |rows: &[String], row: usize, fault: Option<(usize, usize)>| {
        let cells = rows.get(row).map_or("", String::as_str).chars().enumerate();
        cells
            .map(|(column, cell)| draw_cell(cell, fault == Some((row, column))))
            .collect::<Vec<_>>()
            .join(gap)
    };
    let fault = picture.fault.filter(|_| !picture.actual.is_empty());
    let yours = if picture.actual.is_empty() { "" } else { "yours" };
    let mut rows =
        vec![[String::new(), paint(FAINT, "expected"), " ".into(), paint(FAINT, yours), String::new()]];
    rows.extend((0..picture.expected.len()).map(|row| {
        let pointer = fault.filter(|(at, _)| *at == row).map(|_| paint(BAD, "←"));
        let label = paint(FAINT, picture.top + row as i64);
        [
            label,
            draw(&picture.expected, row, None),
            " ".into(),
            draw(&picture.actual, row, fault),
            pointer.unwrap_or_default(),
        ]
    }));
    if let Some((_, column)) = fault {
        let pointer = " ".repeat(column * (1 + gap.len())) + &paint(BAD, "↑");
        rows.push([String::new(), String::new(), String::new(), pointer, String::new()]);
    }
    let mut drawing = table([Align::Right, Align::Left, Align::Left, Align::Left, Align::Left], &rows);
    if picture.cropped || picture.left != 0 {
        let part = if picture.cropped { "part of the maze, " } else { "" };
        let last = picture.left + columns as i64 - 1;
        drawing += &format!("{}\n", paint(FAINT, format!("({part}columns {} to {last})", picture.left)));
    }
    drawing
}

pub fn picture_with_legend(drawn: &Picture) -> String {
    picture(drawn) + &legend(drawn)
}

/// Explains the symbols that are in the picture.
fn legend(picture: &Picture) -> String {
    let meanings = [
        ("S", "start"),
        ("F", "end"),
        ("#", "wall"),
        ("*", "path"),
        (">v<^", "path"),
        ("x", "must not be on the path"),
    ];
    let is_drawn = |symbols: &str| {
        picture.expected.iter().chain(&picture.actual).any(|row| row.contains(|cell| symbols.contains(cell)))
    };
    let mut entries: Vec<String> = meanings
        .iter()
        .filter(|(symbols, _)| is_drawn(symbols))
        .map(|(symbols, meaning)| format!("{symbols} {meaning}"))
        .collect();
    if picture.fault.is_some() && !picture.actual.is_empty() {
        entries.push("←↑ first mistake".to_owned());
    }
    format!("{}\n", paint(FAINT, entries.join("   ")))
}

fn draw_cell(cell: char, is_fault: bool) -> String {
    let style = match cell {
        '#' => PLAIN,
        '.' => FAINT,
        'S' | 'F' => STRONG,
        '*' | '>' | 'v' | '<' | '^' => ACCENT.bold(),
        _ => BAD.bold(),
    };
    paint(if is_fault { BAD.bold().invert() } else { style }, text::visible(cell.to_string()))
}

pub fn diff(diff: &Diff) -> String {
    let number = |line: Option<usize>| paint(FAINT, line.map(|line| line.to_string()).unwrap_or_default());
    let rows = diff.lines.iter().map(|line| {
        let (sign, style) = match line.side {
            Side::Both => ("│  ", PLAIN),
            Side::Expected => ("│ -", GOOD),
            Side::Actual => ("│ +", BAD),
            Side::Gap => ("┊", FAINT),
        };
        let pieces = line.pieces.iter().enumerate().filter(|(_, piece)| !piece.is_empty());
        let pieces = pieces.map(|(at, piece)| {
            paint(if at % 2 == 1 { style.bold().underline() } else { style }, text::visible(piece))
        });
        let body: String = pieces.collect();
        let text = if body.is_empty() {
            paint(style, sign.trim_end())
        } else {
            format!("{} {body}", paint(style, sign))
        };
        [number(line.expected), number(line.actual), text]
    });
    let legend = format!("{}  {}\n", paint(GOOD, "- expected"), paint(BAD, "+ yours"));
    legend + &table([Align::Right, Align::Right, Align::Left], &rows.collect::<Vec<_>>())
}
