//! Finds the column that the instructor named, and what it is marked out of.

use std::sync::LazyLock;

use anyhow::{bail, ensure};
use regex_lite::Regex;

use super::book::{Book, Kind};
use super::sheet;
use crate::text;

static CANVAS: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?<title>.*?)\s*(?:\((?<id>\d+)\))?$"));
static CANVAS_TOTAL: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:Current|Final) (?:Score|Points|Grade)$"));
static BLACKBOARD: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?<title>.*?)\s*(?:\[[^\]:]*:\s*(?<maximum>[\d.,]+)(?: Score)?\]\s*)?\|(?<id>\w+)$")
});
static BRIGHTSPACE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?<title>.*?) Points Grade(?:\s*<(?:.*?MaxPoints:\s*(?<maximum>[\d.,]+))?.*>)?$")
});

fn pattern(text: &str) -> Regex {
    Regex::new(&format!("(?is){text}")).expect("valid pattern")
}

/// A column that the platform takes points back from.
pub struct Column<'a> {
    pub index: usize,
    pub heading: &'a str,
    title: &'a str,
    id: &'a str,
    maximum: &'a str,
}

impl<'a> Column<'a> {
    /// The one column whose heading, title or id is `wanted`, or else whose title holds those words.
    pub fn find(book: &'a Book, wanted: &str) -> anyhow::Result<Self> {
        let mut columns: Vec<Self> =
            (0..book.sheet.header.cells.len()).filter_map(|index| Self::at(book, index)).collect();
        let wanted_words = words(wanted);
        let tests: [&dyn Fn(&Self) -> bool; 4] = [
            &|column| column.heading == wanted || column.title == wanted,
            &|column| [column.heading, column.title].map(words).contains(&wanted_words),
            &|column| column.id == wanted,
            &|column| {
                words(column.heading).starts_with(&wanted_words)
                    || words(column.title).contains(&wanted_words)
            },
        ];
        let listed = |columns: &[Self]| {
            columns.iter().map(|column| format!("\n  {}", text::visible(column.heading))).collect::<String>()
        };
        if let Some(fits) = tests.iter().find(|fits| !wanted.trim().is_empty() && columns.iter().any(fits)) {
            columns.retain(fits);
            if columns.len() > 1 {
                bail!(
                    "{wanted:?} fits several columns; give --column one of these in full:{}",
                    listed(&columns)
                );
            }
            return Ok(columns.remove(0));
        }
        if columns.is_empty() {
            bail!(
                "the gradebook has no column that takes points; create one on the platform and download it again"
            );
        }
        bail!("{wanted:?} is not a column that takes points; give --column one of these:{}", listed(&columns))
    }

    fn at(book: &'a Book, index: usize) -> Option<Self> {
        let header = &book.sheet.header;
        let heading = header.get(index);
        let mut column = Self { index, heading, title: heading, id: "", maximum: "" };
        let form = match book.kind {
            _ if book.identity.includes(index) => return None,
            Kind::Moodle => {
                // In a translated worksheet, the grade is known only as the column before its maximum.
                let maximum = header.position(&["Maximum Grade"]).unwrap_or(index + 1);
                let mut maxima = book.people.iter().map(|person| book.sheet.rows[person.row].get(maximum));
                column.maximum = maxima.next().unwrap_or_default();
                let before_maximum =
                    sheet::number(column.maximum).is_some() && maxima.all(|cell| cell == column.maximum);
                return header
                    .position(&["Grade"])
                    .map_or(before_maximum, |grade| grade == index)
                    .then_some(column);
            }
            Kind::Canvas => {
                column.maximum = book.points_possible().map_or("", |row| row.get(index));
                let is_total =
                    CANVAS_TOTAL.is_match(heading) || column.maximum.eq_ignore_ascii_case("(read only)");
                if is_total || book.canvas_leading_columns().contains(&index) {
                    return None;
                }
                &CANVAS
            }
            Kind::Blackboard => &BLACKBOARD,
            Kind::Brightspace => &BRIGHTSPACE,
        };
        let fields = form.captures(heading)?;
        let field = |name| fields.name(name).map(|field| field.as_str());
        // Blackboard's totals, letters and percentages have something else in their brackets.
        if book.kind == Kind::Blackboard && field("maximum").is_none() && field("title")?.ends_with(']') {
            return None;
        }
        let maximum = field("maximum").unwrap_or(column.maximum);
        Some(Self { title: field("title")?, id: field("id").unwrap_or_default(), maximum, ..column })
    }

    /// `None` if the gradebook states none.
    pub fn maximum(&self) -> anyhow::Result<Option<f64>> {
        let maximum = sheet::number(self.maximum).filter(|maximum| *maximum > 0.0);
        ensure!(
            maximum.is_some() || self.maximum.is_empty(),
            "the gradebook gives the maximum {:?} for {:?}; say what it is marked out of with --out-of POINTS",
            self.maximum,
            self.heading
        );
        Ok(maximum)
    }
}

/// The words between spaces, so that "Lab 1" is found in neither "Lab 10" nor "Lab 1.5".
fn words(text: &str) -> String {
    let words = text.split(|character: char| character.is_whitespace() || character == ':');
    words.filter(|word| !word.is_empty()).fold(" ".into(), |all, word| all + &word.to_lowercase() + " ")
}
