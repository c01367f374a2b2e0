//! Finding a path in whatever a program printed.

use crate::judge::maze::layout;
use crate::judge::maze::wording::Prose;
use crate::maze::Location;
use crate::text;

/// The locations in an output, whatever words and punctuation surround them.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ListedPath {
    pub locations: Vec<Location>,
    /// The number at which reading stopped: it has no partner, is too large, or is past the limit.
    pub leftover: Option<String>,
}

impl ListedPath {
    /// Reads at most `limit` locations from `body`, the output after its message.
    ///
    /// Numbers on a line with words may belong to the path ("Path: 0 0") or not ("Length: 6"), so
    /// this takes the reading that follows `expected` further.
    pub fn read(body: &str, expected: &[Location], limit: usize) -> Self {
        let bare = Self::from_lines(layout::lines(body).filter(|line| !has_words(line)), limit);
        let all = Self::from_lines(layout::lines(body), limit);
        let merit = |path: &Self| (path.is(expected), path.agreement(expected));
        if merit(&all) > merit(&bare) { all } else { bare }
    }

    pub fn is(&self, path: &[Location]) -> bool {
        self.locations == path && self.leftover.is_none()
    }

    /// How many locations match `path` before the first that does not.
    pub fn agreement(&self, path: &[Location]) -> usize {
        self.locations.iter().zip(path).take_while(|(given, wanted)| given == wanted).count()
    }

    fn from_lines<'a>(lines: impl Iterator<Item = &'a str>, limit: usize) -> Self {
        let mut numbers = lines.flat_map(numbers);
        let mut locations = Vec::new();
        while let Some(row) = numbers.next() {
            let col = numbers.next();
            let leftover = match (row.parse(), col.map(str::parse)) {
                (Ok(row), Some(Ok(col))) if locations.len() < limit => {
                    locations.push(Location::new(row, col));
                    continue;
                }
                (Ok(_), Some(Err(_))) => col.unwrap_or(row),
                _ => row,
            };
            return Self { locations, leftover: Some(text::snippet(leftover, 24)) };
        }
        Self { locations, leftover: None }
    }
}

pub(super) fn prose(output: &str) -> Prose {
    let mut prose = Prose::default();
    layout::lines(output)
        .filter(|line| has_words(line) || numbers(line).next().is_none())
        .for_each(|line| prose.push(line));
    prose
}

/// Whether `body` is `path` and nothing else, however it is spaced.
pub(super) fn is_only(body: &str, path: &[Location]) -> bool {
    let mut words = layout::words(body);
    let mut digits = itoa::Buffer::new();
    path.iter().flat_map(|at| [at.row, at.col]).all(|number| words.next() == Some(digits.format(number)))
        && words.next().is_none()
}

/// Appends `body` laid out as the reference would: no blank lines, and two numbers a line.
pub(super) fn push_tidied(tidy: &mut Vec<u8>, body: &str) {
    let mut row = None;
    for line in layout::lines(body) {
        if line.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-' || crate::maze::is_space(byte)) {
            for number in layout::words(line) {
                let Some(row) = row.take() else {
                    row = Some(number);
                    continue;
                };
                tidy.extend_from_slice(str::as_bytes(row));
                tidy.push(b' ');
                layout::push_line(tidy, number);
            }
        } else {
            row.take().into_iter().chain([line]).for_each(|line| layout::push_line(tidy, line));
        }
    }
    if let Some(row) = row {
        layout::push_line(tidy, row);
    }
}

fn has_words(line: &str) -> bool {
    line.chars().any(char::is_alphabetic)
}

/// Each run of digits, with its minus sign.
fn numbers(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = rest.bytes().position(|byte| byte.is_ascii_digit())?;
        let end = first + rest[first..].bytes().take_while(u8::is_ascii_digit).count();
        let number = &rest[first - usize::from(rest[..first].ends_with('-'))..end];
        rest = &rest[end..];
        Some(number)
    })
}
