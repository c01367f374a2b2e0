//! Comparing text with and without its spacing.

use std::borrow::Cow;

use bstr::ByteSlice;

use crate::judge::{Judgement, diff};
use crate::maze::is_space;
use crate::results::Diff;
use crate::text;

/// How much of an output is read, so that a flood costs little. Any answer is far shorter.
#[derive(Debug, Clone, Copy)]
pub struct Allowance(usize);

impl Allowance {
    pub fn for_input(input: &[u8]) -> Self {
        Self(input.len().saturating_mul(16).saturating_add(256 << 10))
    }

    pub fn read(self, output: &[u8]) -> Cow<'_, str> {
        text::decode(&output[..output.len().min(self.0)])
    }

    /// Fails an output that cannot be read whole.
    pub fn refuse(self, output: &[u8]) -> Option<Judgement> {
        let size = output.len();
        (size > self.0).then(|| {
            Judgement::wrong_answer(format!(
                "your output has {size} bytes, far more than an answer to this maze"
            ))
        })
    }
}

/// The lines that are not blank, without the space around them.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]).filter_map(move |end| {
        let line = text[start..end].trim_matches(is_space_char);
        start = end + 1;
        (!line.is_empty()).then_some(line)
    })
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_space_char).filter(|word| !word.is_empty())
}

/// What follows `prefix` in `text`, however either is spaced.
pub fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let mut wanted = prefix.chars().filter(|&character| !is_space_char(character));
    wanted.try_fold(text, |rest, character| rest.trim_start_matches(is_space_char).strip_prefix(character))
}

/// Whether two texts differ only in spacing.
pub fn same_but_for_spacing(text: &str, other: &str) -> bool {
    after(text, other).is_some_and(is_blank)
}

pub fn is_blank(text: &str) -> bool {
    text.bytes().all(is_space)
}

/// The first line, short and safe enough for a sentence.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", text::snippet(lines(text).next().unwrap_or_default(), 40))
}

pub fn push_line(text: &mut Vec<u8>, line: impl AsRef<[u8]>) {
    text.extend_from_slice(line.as_ref());
    text.push(b'\n');
}

/// Judges the layout of an output that is otherwise right. CRLF and a missing last line break are
/// forgiven even here, as they depend on the platform or cannot be seen.
pub fn judge_exactly(expected: &[u8], actual: &str) -> Judgement {
    let (mut expected, mut actual) = (expected.lines(), actual.as_bytes().lines());
    for number in 1.. {
        let reason = match (expected.next(), actual.next()) {
            (None, None) => break,
            (wanted, given) if wanted == given => continue,
            (Some(wanted), _) => format!("line {number} should be exactly \"{}\"", text::snippet(wanted, 40)),
            (None, _) => format!("there should be no line {number}"),
        };
        return Judgement::wrong_format(format!("your answer is right, but {reason}"));
    }
    Judgement::PASS
}

/// The differences that [`judge_exactly`] minds.
pub fn exact_diff(expected: &[u8], actual: &str) -> Option<Diff> {
    let mut plain = Vec::with_capacity(actual.len() + 1);
    actual.as_bytes().lines().for_each(|line| push_line(&mut plain, line));
    diff::diff(expected, &plain)
}

fn is_space_char(character: char) -> bool {
    u8::try_from(character).is_ok_and(is_space)
}
