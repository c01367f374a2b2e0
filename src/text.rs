//! Turning untrusted bytes into text that is safe and short enough to show.

use std::borrow::Cow;
use std::fmt::Write;
use std::path::Path;

use bstr::ByteSlice;

/// Decodes a file that a person saved: UTF-8, or UTF-16 when a byte-order mark says so.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// One line of text in which every control or invisible character, and every invalid byte, is
/// spelled out. The result cannot move a cursor or reorder what follows it.
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    let mut shown = String::with_capacity(bytes.as_ref().len());
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            if is_invisible(character) {
                shown.extend(character.escape_default());
            } else {
                shown.push(character);
            }
        }
        for byte in chunk.invalid() {
            let _ = write!(shown, "\\x{byte:02x}");
        }
    }
    shown
}

/// Like [`visible`], but line breaks stay line breaks and tabs become spaces.
pub fn visible_lines(bytes: impl AsRef<[u8]>) -> String {
    let lines = bytes.as_ref().lines().map(|line| visible(line.replace("\t", "    ")));
    lines.collect::<Vec<_>>().join("\n")
}

/// Like [`visible`], cut to `limit` characters.
pub fn snippet(bytes: impl AsRef<[u8]>, limit: usize) -> String {
    let bytes = bytes.as_ref();
    match bytes.char_indices().nth(limit) {
        Some((cut, _, _)) => visible(&bytes[..cut]) + "…",
        None => visible(bytes),
    }
}

/// Like [`visible_lines`], keeping about `limit` bytes from the start and the end of a long log.
pub fn excerpt(bytes: impl AsRef<[u8]>, limit: usize) -> String {
    let bytes = bytes.as_ref();
    if bytes.len() <= limit {
        return visible_lines(bytes);
    }
    let head = &bytes[..limit / 2];
    let head = head.rfind_byte(b'\n').map_or(head, |end| &head[..end]);
    let tail = &bytes[bytes.len() - limit / 2..];
    let tail = tail.trim_ascii_end().split_once_str("\n").map_or(tail, |(_, rest)| rest);
    let omitted = bytes.len() - head.len() - tail.len();
    format!("{}\n… {omitted} bytes left out …\n{}", visible_lines(head), visible_lines(tail))
}

/// A path as the user would type it from the working folder.
pub fn path(path: &Path) -> String {
    let inside = std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    match inside.unwrap_or(path).as_os_str() {
        relative if relative.is_empty() => ".".to_owned(),
        shown => visible(shown.as_encoded_bytes()),
    }
}

/// "1 step", "2 steps".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "a", "a and b", "a, b and c".
pub fn list(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The choice that `typed` is most likely a slip for.
pub fn closest<'a>(typed: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    choices
        .into_iter()
        .map(|choice| (strsim::jaro_winkler(&typed, &choice.to_lowercase()), choice))
        .filter(|(likeness, _)| *likeness > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, choice)| choice)
}

/// A spreadsheet cell that holds `text` as text, never as a formula.
pub fn spreadsheet_cell(text: &str) -> String {
    let text = visible(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character,
            '\u{a0}' | '\u{ad}' | '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}'
            | '\u{2028}'..='\u{202f}' | '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_and_invalid_bytes_are_spelled_out() {
        assert_eq!(visible(b"a\x1b[2J\r\xff\xc3\xa9"), "a\\u{1b}[2J\\r\\xffé");
        assert_eq!(visible("\u{feff}x\u{202e}"), "\\u{feff}x\\u{202e}");
    }

    #[test]
    fn a_long_log_keeps_its_first_and_last_lines() {
        let log = format!("first\n{}last\n", "filler\n".repeat(1000));
        let shown = excerpt(&log, 100);
        assert!(shown.starts_with("first\n") && shown.ends_with("\nlast") && shown.len() < 150);
    }

    #[test]
    fn a_cell_cannot_start_a_formula() {
        assert_eq!(spreadsheet_cell(" =1+1"), "' =1+1");
        assert_eq!(spreadsheet_cell("Doe-Smith"), "Doe-Smith");
    }
}
