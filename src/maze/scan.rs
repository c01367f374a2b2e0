//! Reading whitespace-separated integers, with errors that know their line.

use std::fmt::Display;

use crate::text;

/// Why a maze cannot be read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct ParseError {
    /// From 1.
    pub line: usize,
    pub problem: String,
}

/// What C++ streams skip between values.
#[inline]
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub(super) struct Scanner<'a> {
    text: &'a [u8],
    /// The offset of the first unread byte.
    pub offset: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text: text.as_bytes(), offset: 0 }
    }

    /// Skips whitespace and returns all that follows it.
    #[inline]
    pub fn rest(&mut self) -> &'a [u8] {
        while self.text.get(self.offset).is_some_and(|&byte| is_space(byte)) {
            self.offset += 1;
        }
        &self.text[self.offset..]
    }

    /// Reads a signed 32-bit integer, or stays before whatever comes instead. As with a C++ stream,
    /// it ends at the first byte that is not a digit; `may_follow` says which bytes other than
    /// whitespace that can be.
    #[inline(always)]
    pub fn integer(&mut self, may_follow: fn(u8) -> bool) -> Option<i32> {
        let rest = self.rest();
        let is_negative = *rest.first()? == b'-';
        let sign = usize::from(is_negative | (rest[0] == b'+'));
        let (mut end, mut magnitude) = (sign, 0_i64);
        while let Some(digit @ b'0'..=b'9') = rest.get(end) {
            if magnitude > 1 << 31 {
                return None;
            }
            magnitude = magnitude * 10 + i64::from(digit - b'0');
            end += 1;
        }
        if end == sign || rest.get(end).is_some_and(|&byte| !is_space(byte) && !may_follow(byte)) {
            return None;
        }
        let value = i32::try_from(if is_negative { -magnitude } else { magnitude }).ok()?;
        self.offset += end;
        Some(value)
    }

    /// Says why [`Scanner::integer`] could not read `what`.
    #[cold]
    pub fn expected_integer(&mut self, what: impl Display) -> ParseError {
        let word = self.next_word();
        let digits = word.strip_prefix(b"-").unwrap_or(word);
        if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) {
            self.expected(format_args!("{what} (from {} to {})", i32::MIN, i32::MAX))
        } else {
            self.expected(format_args!("{what} (a whole number)"))
        }
    }

    /// Reads an integer that is at least 1.
    pub fn count(&mut self, what: &str, may_follow: fn(u8) -> bool) -> Result<usize, ParseError> {
        match self.integer(may_follow).ok_or_else(|| self.expected_integer(what))? {
            count @ 1.. => Ok(count as usize),
            count => Err(self.error(format!("{what} is {count}; it must be at least 1"))),
        }
    }

    /// Says that `what` should come next, and what comes instead.
    #[cold]
    pub fn expected(&mut self, what: impl Display) -> ParseError {
        match self.next_word() {
            [] => {
                self.offset = self.text.trim_ascii_end().len();
                self.error(format!("expected {what}, but the input ends here"))
            }
            word => self.error(format!("expected {what}, but found \"{}\"", text::snippet(word, 24))),
        }
    }

    fn next_word(&mut self) -> &'a [u8] {
        self.rest().split(|&byte| is_space(byte)).next().unwrap_or_default()
    }

    pub fn error(&self, problem: String) -> ParseError {
        ParseError { line: 1 + memchr::memchr_iter(b'\n', &self.text[..self.offset]).count(), problem }
    }
}
