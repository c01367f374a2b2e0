//! The `lines` judge.

use std::sync::Arc;

use bstr::ByteSlice;

use super::{Answer, CaseError, CaseJudge, Illustration, Judge, Judgement, diff::diff};
use crate::fault::Fault;
use crate::text;

pub struct Lines {
    pub exact: bool,
}

struct LinesCase {
    exact: bool,
    expected: Arc<[u8]>,
}

impl Judge for Lines {
    fn prepare(&self, _: Arc<[u8]>, reference: Option<Arc<[u8]>>) -> Result<Box<dyn CaseJudge>, CaseError> {
        Ok(Box::new(LinesCase { exact: self.exact, expected: reference.ok_or(CaseError::NoReference)? }))
    }
}

impl CaseJudge for LinesCase {
    fn judge(&self, answer: Answer<'_>) -> Result<Judgement, Fault> {
        let Some(actual) = answer.output else { return Ok(Judgement::no_output_file()) };
        if actual == &*self.expected {
            return Ok(Judgement::PASS);
        }
        let (mut expected_lines, mut actual_lines) = (trimmed_lines(&self.expected), trimmed_lines(actual));
        let quote = |line| text::snippet(line, 60);
        for number in 1.. {
            let reason = match (expected_lines.next(), actual_lines.next()) {
                (None, None) => break,
                (Some(expected), Some(actual)) if expected == actual => continue,
                (Some(_), None) if number == 1 => "your output is empty".to_owned(),
                (Some(expected), None) => {
                    format!("your output ends before line {number}, \"{}\"", quote(expected))
                }
                (None, Some(actual)) => format!("line {number}, \"{}\", is one too many", quote(actual)),
                (Some(expected), Some(actual)) => {
                    format!("line {number} is \"{}\"; expected \"{}\"", quote(actual), quote(expected))
                }
            };
            return Ok(Judgement::wrong_answer(reason));
        }
        Ok(if self.exact {
            Judgement::wrong_answer("the text is right, but line ends or trailing spaces differ")
        } else {
            Judgement::PASS
        })
    }

    fn illustrate(&self, answer: Answer<'_>) -> Illustration {
        let actual = answer.output.unwrap_or_default();
        let diff =
            if self.exact { diff(&self.expected, actual) } else { forgiving_diff(&self.expected, actual) };
        Illustration { diff, picture: None }
    }
}

/// A diff that leaves out differences in line ends and trailing space.
pub fn forgiving_diff(expected: &[u8], actual: &[u8]) -> Option<crate::results::Diff> {
    let tidy = |bytes| bstr::concat(trimmed_lines(bytes).flat_map(|line| [line, b"\n"]));
    diff(&tidy(expected), &tidy(actual))
}

fn trimmed_lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.trim_ascii_end().lines().map(<[u8]>::trim_ascii_end)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reason(exact: bool, expected: &str, actual: &str) -> String {
        let case = LinesCase { exact, expected: expected.as_bytes().into() };
        case.judge(Answer::of(actual.as_bytes())).unwrap().reason
    }

    #[test]
    fn line_ends_and_trailing_space_are_forgiven_unless_exact() {
        for actual in ["a b\r\nc\r\n", "a b \t\nc", "a b\nc\n\n\n"] {
            assert_eq!(reason(false, "a b\nc\n", actual), "");
            assert!(reason(true, "a b\nc\n", actual).contains("line ends or trailing spaces"));
        }
    }

    #[test]
    fn other_differences_name_their_line() {
        assert_eq!(reason(false, "a\nb\n", "a\n b\n"), "line 2 is \" b\"; expected \"b\"");
        assert_eq!(reason(false, "a\nb\n", "a\n\nb\n"), "line 2 is \"\"; expected \"b\"");
        assert_eq!(reason(false, "a\nb\n", "a\n"), "your output ends before line 2, \"b\"");
        assert_eq!(reason(false, "a\n", "a\nb\n"), "line 2, \"b\", is one too many");
        assert_eq!(reason(false, "a\n", "\n"), "your output is empty");
    }
}
