//! Writes the gradebook in the form that its platform takes back.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};

use anyhow::ensure;

use super::book::{Book, Kind};
use super::report::{Remark, Report};
use super::sheet::{self, Row};
use crate::text;

const END_OF_LINE: &str = "End-of-Line Indicator";

/// How much of the download goes back.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    /// Only the new grades, so that an old download cannot undo what was entered since.
    Minimal,
}

/// `grades` go in the column `target`, by row.
pub fn write(
    book: &Book,
    target: usize,
    grades: &BTreeMap<usize, f64>,
    extent: Extent,
    report: &mut Report,
) -> anyhow::Result<Vec<u8>> {
    let quoting =
        if book.kind == Kind::Blackboard { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
    let mut writer = csv::WriterBuilder::new().quote_style(quoting).from_writer(Vec::new());
    let columns = columns(book, target, extent);
    let header = &book.sheet.header;
    let mut put = |row: &Row, grade: Option<&f64>, end: &str| -> anyhow::Result<()> {
        for &column in &columns {
            let cell = match grade {
                Some(grade) if column == target => format!("{grade:.2}").into(),
                _ => copied(book, row, column)?,
            };
            writer.write_field(&*cell)?;
        }
        Ok(writer.write_record((book.kind == Kind::Brightspace).then_some(end))?)
    };

    // Moodle itself skips blanks, and grades that are newer than the worksheet.
    if extent == Extent::Whole && book.kind != Kind::Moodle {
        report.cautions.push(
            "Other grades go back as downloaded. If any has changed since, download again or add --minimal."
                .into(),
        );
    }
    put(header, None, END_OF_LINE)?;
    let people: HashSet<usize> = book.people.iter().map(|person| person.row).collect();
    let first_person = book.people.first().map_or(usize::MAX, |person| person.row);
    for (index, row) in book.sheet.rows.iter().enumerate() {
        let grade = grades.get(&index);
        let is_kept = if people.contains(&index) {
            // Canvas takes a blank as an order to erase whatever is there by now.
            let would_erase = book.kind == Kind::Canvas && row.get(target).is_empty();
            grade.is_some() || (extent == Extent::Whole && !would_erase)
        } else if book.kind == Kind::Canvas
            && (index < first_person || book.points_possible().is_some_and(|maxima| maxima.line == row.line))
        {
            true
        } else {
            report.add(
                Remark::Dropped,
                format!("line {}: {}", row.line, text::snippet(row.cells.join(" ").trim(), 60)),
            );
            false
        };
        if is_kept {
            put(row, grade, "#")?;
        }
    }
    Ok(writer.into_inner()?)
}

fn columns(book: &Book, target: usize, extent: Extent) -> Vec<usize> {
    let (header, identity) = (&book.sheet.header, &book.identity);
    let all = 0..header.cells.len();
    let is_whole = extent == Extent::Whole;
    match book.kind {
        Kind::Moodle => all.collect(),
        Kind::Canvas => {
            let leading = book.canvas_leading_columns();
            let rest = all.filter(|column| !leading.contains(column) && (is_whole || *column == target));
            leading.iter().copied().chain(rest).collect()
        }
        Kind::Blackboard => {
            all.filter(|&column| is_whole || column == target || identity.includes(column)).collect()
        }
        // Brightspace refuses names, addresses and totals.
        Kind::Brightspace => {
            let is_item = |column| {
                let heading = header.get(column).to_lowercase();
                [" points grade", " grade symbol", " text grade"].iter().any(|kind| heading.contains(kind))
            };
            let items = all.filter(|&column| column == target || (is_whole && is_item(column)));
            identity.student_id.into_iter().chain(identity.username).chain(items).collect()
        }
    }
}

/// A cell as it came, but with a decimal point, and never as a formula.
fn copied<'a>(book: &Book, row: &'a Row, column: usize) -> anyhow::Result<Cow<'a, str>> {
    let cell = &row.cells[column];
    let identity = &book.identity;
    // Platforms ignore the name in a row that has an id, but would store any other garbled text.
    let is_name = [identity.full_name, identity.first_name, identity.last_name].contains(&Some(column));
    ensure!(
        is_name || !cell.contains(char::REPLACEMENT_CHARACTER),
        "line {} is not UTF-8; save the file as CSV UTF-8, or use it as it was downloaded",
        row.line
    );
    // Feedback is the staff's own, and goes back to the student as it stands.
    let heading = book.sheet.header.get(column).to_lowercase();
    let is_feedback = heading.contains("feedback") || heading.contains("notes");
    let cell = if is_feedback && row.line != book.sheet.header.line { cell } else { cell.trim() };
    if book.kind == Kind::Canvas && cell.split_whitespace().eq(["Points", "Possible"]) {
        return Ok("    Points Possible".into());
    }
    if sheet::number(cell).is_some() && !is_feedback {
        return Ok(if cell.contains('.') { cell.into() } else { cell.replace(',', ".").into() });
    }
    let guarded = text::spreadsheet_cell(cell.trim_start());
    let is_formula = guarded.starts_with('\'') && !cell.trim_start().starts_with('\'');
    let is_harmless = cell == "-" || (is_feedback && cell.starts_with("- "));
    Ok(if is_formula && !is_harmless { guarded.into() } else { cell.into() })
}
