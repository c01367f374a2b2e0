//! Tables as spreadsheets save them: any usual separator, a title above the header, blank rows and columns.

use anyhow::{bail, ensure};
use unicode_normalization::UnicodeNormalization;

use crate::text;

/// The header must be among this many rows.
const MAX_TITLE_ROWS: usize = 50;

pub struct Sheet {
    pub header: Row,
    /// Those below the header that hold anything, each at least as wide as the header.
    pub rows: Vec<Row>,
}

pub struct Row {
    /// From 1.
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    /// The column under any of these headings, whatever their letter case and spacing.
    pub fn position(&self, headings: &[&str]) -> Option<usize> {
        headings
            .iter()
            .find_map(|heading| self.cells.iter().position(|cell| squeezed(cell) == squeezed(heading)))
    }

    pub fn get(&self, column: impl Into<Option<usize>>) -> &str {
        column.into().and_then(|column| self.cells.get(column)).map_or("", |cell| cell.trim())
    }
}

impl Sheet {
    /// The header is the first row that `recognise` accepts, given the rows below it.
    pub fn read<T>(
        bytes: &[u8],
        recognise: impl Fn(&Row, &[Row]) -> Option<T>,
    ) -> anyhow::Result<Option<(Self, T)>> {
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            bail!("this is a workbook or archive, not text; save it as CSV UTF-8");
        }
        let text = text::decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
        ensure!(!text.contains('\0'), "this is not UTF-8 text; save it as CSV UTF-8");
        for separator in *b",;\t" {
            let mut rows = split(&text, separator)?;
            let mut tops = 0..rows.len().min(MAX_TITLE_ROWS);
            if let Some((top, kind)) =
                tops.find_map(|top| Some((top, recognise(&rows[top], &rows[top + 1..])?)))
            {
                // The reader takes all that follows an unclosed quote as one cell, even a further line.
                if split(&format!("{text}\n."), separator)?.len() == rows.len() {
                    bail!("line {} opens a quote that is never closed", rows[rows.len() - 1].line);
                }
                let header = rows.drain(..=top).next_back().expect("the header was found");
                let mut sheet = Self { header, rows };
                sheet.square();
                return Ok(Some((sheet, kind)));
            }
        }
        Ok(None)
    }

    /// Pads short rows, and drops the columns that hold nothing at all.
    fn square(&mut self) {
        let width = self.header.cells.len();
        let is_used = |column| {
            !self.header.get(column).is_empty() || self.rows.iter().any(|row| !row.get(column).is_empty())
        };
        let used: Vec<bool> = (0..width).map(is_used).collect();
        for row in self.rows.iter_mut().chain([&mut self.header]) {
            row.cells.resize(row.cells.len().max(width), String::new());
            let mut used = used.iter();
            row.cells.retain(|_| used.next() != Some(&false));
        }
    }

    /// A row with extra cells has probably slipped sideways.
    pub fn check_width(&self, row: &Row) -> anyhow::Result<()> {
        let (cells, headings) = (row.cells.len(), self.header.cells.len());
        ensure!(
            cells <= headings,
            "the row has {cells} cells under {headings} headings; put quotes around text with commas"
        );
        Ok(())
    }
}

fn split(text: &str, separator: u8) -> csv::Result<Vec<Row>> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let mut rows = Vec::new();
    for record in reader.into_records() {
        let record = record?;
        // The position is that of any empty lines before the record.
        let line = record.position().map_or(1, |start| {
            let empty_lines =
                text.as_bytes()[start.byte() as usize..].iter().take_while(|byte| **byte == b'\n');
            start.line() as usize + empty_lines.count()
        });
        let mut cells: Vec<String> = record.iter().map(String::from).collect();
        while cells.pop_if(|cell| cell.trim().is_empty()).is_some() {}
        if !cells.is_empty() {
            rows.push(Row { line, cells });
        }
    }
    Ok(rows)
}

/// Only the letters and digits, in lower case.
pub fn squeezed(text: &str) -> String {
    text.nfc().flat_map(char::to_lowercase).filter(|character| character.is_alphanumeric()).collect()
}

/// An id, username or address without what a spreadsheet or Brightspace may add or drop.
pub fn identifier(text: &str) -> String {
    let text: String =
        text.trim().trim_start_matches(['#', '\'']).nfc().flat_map(char::to_lowercase).collect();
    let whole = [".0", ".00"].iter().find_map(|zeros| text.strip_suffix(zeros)).unwrap_or(&text);
    whole.parse::<u128>().map_or(text.clone(), |number| number.to_string())
}

/// A number with a decimal point or comma. `1,000` could be one or a thousand, so it is neither.
pub fn number(text: &str) -> Option<f64> {
    let text = text.trim().replace('\u{2212}', "-");
    let plain = match text.rsplit_once(['.', ',']) {
        Some((whole, decimals)) => {
            let mark = text.as_bytes()[whole.len()] as char;
            let could_be_thousands = decimals.len() == 3
                && !whole.contains(['.', ','])
                && !whole.trim_start_matches(['+', '-', '0']).is_empty();
            if whole.contains(mark) || could_be_thousands {
                return None;
            }
            format!("{}.{decimals}", whole.replace(['.', ','], ""))
        }
        None => text,
    };
    plain.parse().ok().filter(|number: &f64| number.abs() <= 1e6)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_in_either_convention_or_not_at_all() {
        let texts = [
            "20",
            "+2,5",
            "\u{2212}2.50",
            "1,000.00",
            "1.000,00",
            "0.125",
            "1,000",
            "1.2.3",
            "NaN",
            "5%",
            "",
        ];
        let clear = [20.0, 2.5, -2.5, 1000.0, 1000.0, 0.125].map(Some);
        assert_eq!(texts.map(number), [&clear[..], &[None; 5]].concat()[..]);
    }

    #[test]
    fn rows_keep_their_line_numbers() {
        let is_header = |row: &Row, _: &[Row]| row.position(&["id"]);
        let (sheet, _) = Sheet::read(b"Title\r\n\r\n;ID;x\r\n;;\r\n\r\n;1;\"a\r\nb\"\r\n;2\r\n", is_header)
            .unwrap()
            .unwrap();
        let rows: Vec<_> = sheet.rows.iter().map(|row| (row.line, row.cells.join("|"))).collect();
        assert_eq!((sheet.header.line, rows), (3, vec![(6, "1|a\nb".into()), (8, "2|".into())]));
    }
}
