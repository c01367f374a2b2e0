//! The `tokens` judge.

use std::sync::Arc;

use bstr::ByteSlice;

use super::lines::forgiving_diff;
use super::{Answer, CaseError, CaseJudge, Illustration, Judge, Judgement};
use crate::config::compare::Compare;
use crate::fault::Fault;
use crate::text;

pub struct Tokens(pub Compare);

struct TokensCase {
    options: Compare,
    expected: Arc<[u8]>,
}

impl Judge for Tokens {
    fn prepare(&self, _: Arc<[u8]>, reference: Option<Arc<[u8]>>) -> Result<Box<dyn CaseJudge>, CaseError> {
        Ok(Box::new(TokensCase {
            options: self.0.clone(),
            expected: reference.ok_or(CaseError::NoReference)?,
        }))
    }
}

impl CaseJudge for TokensCase {
    fn judge(&self, answer: Answer<'_>) -> Result<Judgement, Fault> {
        let Some(actual) = answer.output else { return Ok(Judgement::no_output_file()) };
        let quote = |token| text::snippet(token, 40);
        let line_of = |token: &[u8]| 1 + memchr::memchr_iter(b'\n', &actual[..offset(actual, token)]).count();
        let (mut expected_tokens, mut actual_tokens) = (tokens(&self.expected), tokens(actual));
        let reason = loop {
            break match (expected_tokens.next(), actual_tokens.next()) {
                (None, None) => return Ok(Judgement::PASS),
                (Some(expected), Some(token)) if self.matches(expected, token) => continue,
                (Some(_), None) if tokens(actual).next().is_none() => "your output is empty".to_owned(),
                (Some(expected), None) => {
                    format!("your output ends early; \"{}\" should come next", quote(expected))
                }
                (None, Some(token)) => {
                    format!("\"{}\" on line {} comes after the end", quote(token), line_of(token))
                }
                (Some(expected), Some(token)) => {
                    format!(
                        "line {} has \"{}\"; expected \"{}\"",
                        line_of(token),
                        quote(token),
                        quote(expected)
                    )
                }
            };
        };
        Ok(Judgement::wrong_answer(reason))
    }

    fn illustrate(&self, answer: Answer<'_>) -> Illustration {
        // What matched is taken from the answer on both sides, so the diff starts at the real difference.
        let actual = answer.output.unwrap_or_default();
        let pairs = tokens(&self.expected).zip(tokens(actual));
        let last_match = pairs.take_while(|(expected, token)| self.matches(expected, token)).last();
        let (expected_end, actual_end) = last_match.map_or((0, 0), |(expected, token)| {
            (offset(&self.expected, expected) + expected.len(), offset(actual, token) + token.len())
        });
        let expected = [&actual[..actual_end], &self.expected[expected_end..]].concat();
        Illustration { diff: forgiving_diff(&expected, actual), picture: None }
    }
}

impl TokensCase {
    fn matches(&self, expected: &[u8], actual: &[u8]) -> bool {
        let Compare { ignore_case, absolute_tolerance, relative_tolerance, .. } = self.options;
        if expected == actual || ignore_case && expected.to_lowercase() == actual.to_lowercase() {
            return true;
        }
        let (Some(expected), Some(actual)) = (number(expected), number(actual)) else { return false };
        let allowed = [absolute_tolerance, relative_tolerance.map(|share| share * expected.abs())];
        allowed.into_iter().flatten().any(|allowed| {
            // Decimals are inexact in binary: 1.1 is within 0.1 of 1.0.
            let rounding = (f64::EPSILON * expected.abs().max(actual.abs())).min(allowed / 1e3);
            (actual - expected).abs() <= allowed + rounding
        })
    }
}

fn tokens(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(|byte| byte.is_ascii_whitespace() || *byte == 0x0b).filter(|token| !token.is_empty())
}

/// Where `part`, a slice of `whole`, starts.
fn offset(whole: &[u8], part: &[u8]) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

fn number(token: &[u8]) -> Option<f64> {
    token.to_str().ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reason(options: &Compare, expected: &str, actual: &str) -> String {
        let case = TokensCase { options: options.clone(), expected: expected.as_bytes().into() };
        case.judge(Answer::of(actual.as_bytes())).unwrap().reason
    }

    #[test]
    fn only_spacing_is_forgiven_by_default() {
        let plain = Compare::default();
        assert_eq!(reason(&plain, "a 1\n", " a\r\n\t1"), "");
        assert_eq!(reason(&plain, "a 1\n", "a\n1.0"), "line 2 has \"1.0\"; expected \"1\"");
        assert_eq!(reason(&plain, "a\n", "A"), "line 1 has \"A\"; expected \"a\"");
        assert_eq!(reason(&plain, "a b", "a"), "your output ends early; \"b\" should come next");
        assert_eq!(reason(&plain, "a", "a b"), "\"b\" on line 1 comes after the end");
        assert_eq!(reason(&Compare { ignore_case: true, ..plain }, "Été", "éTÉ"), "");
    }

    #[test]
    fn numbers_may_be_off_by_either_tolerance() {
        let options =
            Compare { absolute_tolerance: Some(0.1), relative_tolerance: Some(0.01), ..Compare::default() };
        for (expected, actual, passes) in [
            ("1.0", "1.1", true),
            ("1.0", "1.11", false),
            ("1000", "1.009e3", true),
            ("1000", "1011", false),
            ("1", "nan", false),
            ("1e308", "inf", false),
            ("inf", "inf", true),
        ] {
            assert_eq!(reason(&options, expected, actual).is_empty(), passes, "{expected} and {actual}");
        }
    }

    #[test]
    fn the_diff_skips_numbers_that_are_close_enough() {
        let options = Compare { absolute_tolerance: Some(0.1), ..Compare::default() };
        let case = TokensCase { options, expected: b"1.00\n2.00\n".as_slice().into() };
        let lines = case.illustrate(Answer::of(b"1.01\n3.00\n")).diff.unwrap().lines;
        assert_eq!(
            lines.iter().map(|line| line.pieces.concat()).collect::<Vec<_>>(),
            ["1.01", "2.00", "3.00"]
        );
    }
}
