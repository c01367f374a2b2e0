//! A bounded diff for display. Verdicts never depend on it.

use bstr::ByteSlice;
use similar::{Algorithm, DiffTag};

use crate::results::{Diff, DiffLine, Side};
use crate::text;

/// Matching lines shown on each side of a change.
const CONTEXT: usize = 2;
/// Lines of each output that are compared, which bounds the work without a deadline.
const WINDOW: usize = 120;
/// Lines shown from each side of one change.
const LINES_PER_CHANGE: usize = 6;
const MAX_LINES: usize = 24;
/// Characters shown of each part of a long line.
const PIECE_WIDTH: usize = 40;

/// The first differences between two outputs, or `None` if they are identical.
pub fn diff(expected: &[u8], actual: &[u8]) -> Option<Diff> {
    if expected == actual {
        return None;
    }
    let shared = &expected[..shared_prefix(expected, actual)];
    let start = memchr::memrchr_iter(b'\n', shared).nth(CONTEXT).map_or(0, |end| end + 1);
    let skipped = memchr::memchr_iter(b'\n', &shared[..start]).count();
    let old: Vec<&[u8]> = expected[start..].lines_with_terminator().take(WINDOW).collect();
    let new: Vec<&[u8]> = actual[start..].lines_with_terminator().take(WINDOW).collect();

    let mut lines = Vec::new();
    let mut shown_to = 0;
    let number = |index: usize| Some(skipped + index + 1);
    let operations = similar::capture_diff_slices(Algorithm::Myers, &old, &new);
    for hunk in similar::group_diff_ops(operations, CONTEXT) {
        if skipped > 0 || !lines.is_empty() {
            push_gap(&mut lines);
        }
        for (tag, old_range, new_range) in hunk.iter().map(similar::DiffOp::as_tag_tuple) {
            shown_to = old_range.end;
            if tag == DiffTag::Equal {
                lines.extend(old_range.zip(new_range).map(|(o, n)| DiffLine {
                    side: Side::Both,
                    expected: number(o),
                    actual: number(n),
                    pieces: vec![text::snippet(without_break(old[o]), 2 * PIECE_WIDTH)],
                }));
                continue;
            }
            let (removed, added) = (&old[old_range.clone()], &new[new_range.clone()]);
            for (side, first, own, other) in [
                (Side::Expected, old_range.start, removed, added),
                (Side::Actual, new_range.start, added, removed),
            ] {
                lines.extend(own.iter().take(LINES_PER_CHANGE).enumerate().map(|(at, line)| DiffLine {
                    side,
                    expected: number(first + at).filter(|_| side == Side::Expected),
                    actual: number(first + at).filter(|_| side == Side::Actual),
                    pieces: pieces(line, other.get(at).copied().unwrap_or_default()),
                }));
                if own.len() > LINES_PER_CHANGE {
                    push_gap(&mut lines);
                }
            }
        }
    }
    if lines.len() > MAX_LINES || shown_to < old.len() || old.len() == WINDOW {
        lines.truncate(MAX_LINES);
        push_gap(&mut lines);
    }
    Some(Diff { lines })
}

fn push_gap(lines: &mut Vec<DiffLine>) {
    if lines.last().is_none_or(|line| line.side != Side::Gap) {
        lines.push(DiffLine { side: Side::Gap, expected: None, actual: None, pieces: Vec::new() });
    }
}

/// Splits `line` into what it shares with `other` at its start, what differs, and the rest.
fn pieces(line: &[u8], other: &[u8]) -> Vec<String> {
    let (body, other_body) = (without_break(line), without_break(other));
    let is_boundary = |at: &usize| body.get(*at).is_none_or(|byte| byte & 0xc0 != 0x80);
    let start = (0..=shared_prefix(body, other_body)).rfind(is_boundary).unwrap_or(0);
    let suffix = body[start..].iter().rev().zip(other_body[start..].iter().rev());
    let end = body.len() - suffix.take_while(|(a, b)| a == b).count();
    let end = (end..).find(is_boundary).unwrap_or(body.len());

    let before = match body[..start].char_indices().nth_back(PIECE_WIDTH) {
        Some((_, cut, _)) => format!("…{}", text::visible(&body[cut..start])),
        None => text::visible(&body[..start]),
    };
    let mut changed = text::snippet(&body[start..end], 2 * PIECE_WIDTH);
    let words = changed.trim_end_matches(' ').len();
    if end == body.len() || words == 0 {
        changed = changed[..words].to_owned() + &"·".repeat(changed.len() - words);
    }
    let mut pieces = vec![before, changed, text::snippet(&body[end..], PIECE_WIDTH)];
    if body == other_body && !line.ends_with(b"\n") {
        pieces.push(" (no line break at the end)".to_owned());
    } else if body.is_empty() {
        pieces.push("(empty line)".to_owned());
    }
    pieces
}

fn shared_prefix(a: &[u8], b: &[u8]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

fn without_break(line: &[u8]) -> &[u8] {
    line.strip_suffix(b"\n").unwrap_or(line)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(expected: &[u8], actual: &[u8], side: Side) -> Vec<String> {
        let lines = diff(expected, actual).unwrap().lines.into_iter();
        lines.filter(|line| line.side == side).map(|line| line.pieces.concat()).collect()
    }

    #[test]
    fn invisible_differences_are_spelled_out() {
        assert_eq!(shown(b"a\n", b"a\r\n", Side::Actual), ["a\\r"]);
        assert_eq!(shown(b"a\n", b"a  \n", Side::Actual), ["a··"]);
        assert_eq!(shown(b"a\n", b"a", Side::Actual), ["a (no line break at the end)"]);
        assert_eq!(shown(b"a\n", b"a\n\n", Side::Actual), ["(empty line)"]);
        assert_eq!(shown("é\n".as_bytes(), "è\n".as_bytes(), Side::Actual), ["è"]);
    }

    #[test]
    fn a_late_difference_keeps_its_line_number() {
        let same = "same\n".repeat(100_000);
        let lines = diff(format!("{same}a\n").as_bytes(), format!("{same}b\n").as_bytes()).unwrap().lines;
        assert_eq!(lines.len(), 5);
        assert_eq!(lines.last().unwrap().actual, Some(100_001));
    }

    #[test]
    fn a_long_line_is_cut_around_its_difference() {
        let side = ".".repeat(5000);
        let lines =
            shown(format!("{side}a{side}").as_bytes(), format!("{side}b{side}").as_bytes(), Side::Actual);
        assert_eq!(lines, [format!("…{0}b{0}…", ".".repeat(PIECE_WIDTH))]);
    }

    #[test]
    fn unrelated_outputs_give_a_short_diff() {
        let lines = diff("a\n".repeat(9999).as_bytes(), "b\n".repeat(9999).as_bytes()).unwrap().lines;
        assert!(lines.len() <= MAX_LINES + 1);
        assert!(lines.iter().any(|line| line.side == Side::Actual));
    }
}
