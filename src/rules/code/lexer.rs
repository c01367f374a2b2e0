//! Splits source into preprocessing tokens, without comments.

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    /// A word, a number, a literal or one punctuation character.
    pub text: &'a str,
    pub line: u32,
    pub gap: Gap,
}

/// What comes between a token and the one before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    Space,
    Line,
}

impl Token<'_> {
    pub fn is_word(&self) -> bool {
        self.text.bytes().next().is_some_and(|first| is_word_byte(first) && !first.is_ascii_digit())
            && !self.text.ends_with('"')
    }
}

/// `text` has `\n` line ends.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let (mut rest, mut line, mut gap) = (text, 1, Gap::Line);
    while !rest.is_empty() {
        let length = if let Some((length, kind)) = blank(rest) {
            gap = gap.max(kind);
            length
        } else {
            let length = token_length(rest);
            tokens.push(Token { text: &rest[..length], line, gap });
            gap = Gap::None;
            length
        };
        line += rest[..length].matches('\n').count() as u32;
        rest = &rest[length..];
    }
    tokens
}

/// The length of the white space or comment that `text` starts with.
fn blank(text: &str) -> Option<(usize, Gap)> {
    Some(match text.as_bytes() {
        [b'\n', ..] => (1, Gap::Line),
        [b'\\', ..] => {
            (text.len() - text[1..].trim_start_matches([' ', '\t']).strip_prefix('\n')?.len(), Gap::Space)
        }
        [b'/', b'*', ..] => (text[2..].find("*/").map_or(text.len(), |end| end + 4), Gap::Space),
        [b'/', b'/', ..] => {
            let mut ends = text.match_indices('\n').map(|(end, _)| end);
            let end = ends.find(|&end| !text[..end].trim_end_matches([' ', '\t']).ends_with('\\'));
            (end.unwrap_or(text.len()), Gap::Space)
        }
        [byte, ..] if *byte <= b' ' => (1, Gap::Space),
        _ => return None,
    })
}

fn token_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    match bytes[0] {
        b'"' | b'\'' => quoted_length(bytes),
        b'0'..=b'9' => bytes.iter().take_while(|&&byte| is_word_byte(byte) || b".'".contains(&byte)).count(),
        first if is_word_byte(first) => {
            let length = bytes.iter().take_while(|&&byte| is_word_byte(byte)).count();
            let is_raw = matches!(&text[..length], "R" | "LR" | "uR" | "UR" | "u8R");
            length + is_raw.then(|| raw_length(&text[length..])).flatten().unwrap_or(0)
        }
        _ => 1,
    }
}

/// An unclosed quote, as in prose under `#if 0`, ends with its line.
fn quoted_length(bytes: &[u8]) -> usize {
    let mut at = 1;
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'\n' => return at,
            b'\\' => at += 2,
            _ if byte == bytes[0] => return at + 1,
            _ => at += 1,
        }
    }
    bytes.len()
}

fn raw_length(text: &str) -> Option<usize> {
    let open = text.strip_prefix('"')?.bytes().take(17).position(|byte| byte == b'(')?;
    let close = format!("){}\"", &text[1..=open]);
    Some(text.find(&close).map_or(text.len(), |end| end + close.len()))
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$' || !byte.is_ascii()
}
