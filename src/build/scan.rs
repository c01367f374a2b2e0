//! A quick look at C, C++, Java and Rust source: enough to see `main`, includes and declared names.

use bstr::ByteSlice;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Token<'a> {
    Word(&'a str),
    /// A preprocessor line, without its `#` or a comment at its end.
    Directive(&'a [u8]),
    Literal,
    Mark(u8),
}

/// The tokens of a file, without comments.
pub struct Tokens<'a> {
    text: &'a [u8],
    /// How many bytes have been read.
    pub position: usize,
}

pub fn tokens(text: &[u8]) -> Tokens<'_> {
    Tokens { text, position: 0 }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let rest = &self.text[self.position..];
            let through = |start: usize, end: &[u8]| {
                rest[start..].find(end).map_or(rest.len(), |at| start + at + end.len())
            };
            let (length, token) = match rest {
                [] => return None,
                [first, ..] if first.is_ascii_whitespace() => (1, None),
                [b'/', b'/', ..] => (through(2, b"\n"), None),
                [b'/', b'*', ..] => (through(2, b"*/"), None),
                [b'#', after, ..] if !b"[!".contains(after) => {
                    let length = directive_length(rest);
                    (length, Some(Token::Directive(rest[1..length].trim_ascii())))
                }
                [b'"', b'"', b'"', b'\n', ..] => (through(3, b"\"\"\""), Some(Token::Literal)),
                [b'R', b'"', delimited @ ..] => {
                    let delimiter = delimited.iter().take(16).take_while(|byte| **byte != b'(');
                    let end: Vec<u8> = b")".iter().chain(delimiter).chain(b"\"").copied().collect();
                    (through(2, &end), Some(Token::Literal))
                }
                [b'"', ..] => (quoted_length(rest), Some(Token::Literal)),
                // Any other apostrophe is a Rust lifetime or separates digits.
                [b'\'', b'\\', ..] | [b'\'', _, b'\'', ..] => (quoted_length(rest), Some(Token::Literal)),
                [first, ..] if is_word_byte(*first) => {
                    let length = rest.iter().take_while(|byte| is_word_byte(**byte)).count();
                    (length, Some(rest[..length].to_str().map_or(Token::Literal, Token::Word)))
                }
                [first, ..] => (1, Some(Token::Mark(*first))),
            };
            self.position += length;
            if token.is_some() {
                return token;
            }
        }
    }
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

/// Up to the closing quote, or the end of the line if there is none.
fn quoted_length(text: &[u8]) -> usize {
    let mut length = 1;
    while let Some(&byte) = text.get(length) {
        length += if byte == b'\\' { 2 } else { 1 };
        if byte == text[0] || byte == b'\n' {
            break;
        }
    }
    length.min(text.len())
}

fn directive_length(text: &[u8]) -> usize {
    let mut length = 1;
    loop {
        length += match &text[length..] {
            [] | [b'\n' | b'\r', ..] | [b'/', b'/' | b'*', ..] => return length,
            [b'\\', b'\n', ..] => 2,
            quoted @ [b'"', ..] if quoted[..quoted_length(quoted)].ends_with(b"\"") => quoted_length(quoted),
            _ => 1,
        };
    }
}

/// A directive's name and what follows it.
pub fn split_directive(directive: &[u8]) -> (&[u8], &[u8]) {
    let (name, rest) =
        directive.split_at(directive.iter().take_while(|byte| byte.is_ascii_alphabetic()).count());
    (name, rest.trim_ascii())
}

/// The tokens outside `#if 0`.
fn live_tokens(text: &[u8]) -> impl Iterator<Item = Token<'_>> {
    let mut dead_depth = 0;
    tokens(text).filter(move |token| {
        if let Token::Directive(directive) = token {
            match (split_directive(directive), dead_depth) {
                ((b"if", b"0"), 0) => dead_depth = 1,
                ((b"if" | b"ifdef" | b"ifndef", _), 1..) => dead_depth += 1,
                ((b"endif", _), 1..) | ((b"else" | b"elif", _), 1) => dead_depth -= 1,
                _ => {}
            }
        }
        dead_depth == 0
    })
}

pub fn words(text: &[u8]) -> impl Iterator<Item = &str> {
    tokens(text).filter_map(|token| if let Token::Word(word) = token { Some(word) } else { None })
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Include<'a> {
    Quoted(&'a str),
    Angled(&'a str),
    /// Named by a macro.
    Computed,
}

impl<'a> Include<'a> {
    pub fn parse(directive: &'a [u8]) -> Option<Self> {
        let (b"include", target) = split_directive(directive) else { return None };
        let name = |end: u8| target[1..].split_once_str(&[end]).and_then(|(name, _)| name.to_str().ok());
        match target.first() {
            Some(b'"') => name(b'"').map(Self::Quoted),
            Some(b'<') => name(b'>').map(Self::Angled),
            _ => Some(Self::Computed),
        }
    }
}

pub fn includes(text: &[u8]) -> impl Iterator<Item = Include<'_>> {
    live_tokens(text)
        .filter_map(|token| if let Token::Directive(line) = token { Include::parse(line) } else { None })
}

/// Whether a C, C++ or Rust file seems to define `main`.
pub fn has_main(text: &[u8]) -> bool {
    let tokens: Vec<Token> = live_tokens(text).collect();
    tokens.windows(3).any(|window| {
        matches!(
            window,
            [
                Token::Word("int" | "void" | "auto" | "signed" | "int32_t" | "fn")
                    | Token::Mark(b';' | b'}')
                    | Token::Directive(_),
                Token::Word("main"),
                Token::Mark(b'(')
            ]
        )
    })
}

/// The classes and functions that a header declares.
pub fn declared_names(text: &[u8]) -> Vec<&str> {
    let tokens: Vec<Token> = live_tokens(text).collect();
    let mut names: Vec<&str> = tokens
        .windows(3)
        .filter_map(|window| match window {
            [Token::Word("class" | "struct"), Token::Word(name), Token::Mark(b'{' | b':')] => Some(*name),
            [Token::Word(_) | Token::Mark(b'*' | b'&'), Token::Word(name), Token::Mark(b'(')] => Some(*name),
            _ => None,
        })
        .collect();
    names.sort_unstable();
    names.dedup();
    names
}

/// About how many functions a header defines.
pub fn function_bodies(text: &[u8]) -> usize {
    let tokens: Vec<Token> = live_tokens(text).collect();
    tokens
        .windows(2)
        .filter(|pair| matches!(pair, [Token::Mark(b')') | Token::Word("const"), Token::Mark(b'{')]))
        .count()
}

/// What a Java file declares.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct JavaOutline {
    /// With a dot at its end, unless there is none.
    pub package: String,
    /// Its top-level types.
    pub types: Vec<String>,
    /// The one that the file has to be named after.
    pub public_type: Option<String>,
    /// The binary name of the outermost class with a `main`.
    pub main_class: Option<String>,
}

impl JavaOutline {
    pub fn of(text: &[u8]) -> Self {
        let tokens: Vec<Token> = tokens(text).collect();
        let mut outline = Self::default();
        // For each open brace, the type whose body it opens.
        let mut open: Vec<Option<&str>> = Vec::new();
        let (mut declared, mut public, mut main_depth) = (None, false, usize::MAX);
        for (index, token) in tokens.iter().enumerate() {
            match (token, &tokens[index + 1..]) {
                (Token::Word("package"), rest) if outline.package.is_empty() => {
                    for part in rest.iter().take_while(|token| **token != Token::Mark(b';')) {
                        if let Token::Word(part) = part {
                            outline.package.extend([part, "."]);
                        }
                    }
                }
                (Token::Word("public"), _) if open.is_empty() => public = true,
                (Token::Word("class" | "interface" | "enum" | "record"), [Token::Word(name), ..]) => {
                    declared = Some(*name);
                    if open.is_empty() {
                        outline.types.push((*name).into());
                        if std::mem::take(&mut public) {
                            outline.public_type.get_or_insert((*name).into());
                        }
                    }
                }
                (Token::Word("void"), [Token::Word("main"), Token::Mark(b'('), ..])
                    if open.len() < main_depth =>
                {
                    if let Some(classes) = open.iter().copied().collect::<Option<Vec<_>>>() {
                        outline.main_class = Some(outline.package.clone() + &classes.join("$"));
                        main_depth = open.len();
                    }
                }
                (Token::Mark(b'{'), _) => open.push(declared.take()),
                (Token::Mark(b'}'), _) => drop(open.pop()),
                _ => {}
            }
        }
        outline
    }

    pub fn full_names(&self) -> Vec<String> {
        self.types.iter().map(|name| format!("{}{name}", self.package)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_main_in_a_comment_a_string_or_dead_code_does_not_count() {
        for dead in [
            "// int main() {}",
            "/* int main() {} */",
            "auto s = \"int main(\";",
            "auto s = R\"x(\nint main()\n)x\";",
            "#if 0\n#if A\n#endif\nint main() {}\n#endif",
            "int f() { return main(); }",
        ] {
            assert!(!has_main(dead.as_bytes()), "{dead}");
        }
        for live in [
            "char q = '\"'; int main() {}",
            "#if 0\n#else\nint\nmain (void) {}\n#endif",
            "fn f<'a>(x: &'a u8) {} fn main() {}",
        ] {
            assert!(has_main(live.as_bytes()), "{live}");
        }
    }

    #[test]
    fn includes_are_read_with_their_kind() {
        let text = b"# include \"a//b.h\" // c\n#include<vector>\n/*\n#include \"no.h\"\n*/\n#include NAME";
        assert_eq!(
            includes(text).collect::<Vec<_>>(),
            [Include::Quoted("a//b.h"), Include::Angled("vector"), Include::Computed]
        );
    }

    #[test]
    fn the_java_main_class_has_its_package_and_outer_class() {
        let outline = JavaOutline::of(b"package a.b; class H {} public final class O { static class I { public static void main(String[] x) {} } }");
        assert_eq!(outline.main_class.as_deref(), Some("a.b.O$I"));
        assert_eq!(outline.public_type.as_deref(), Some("O"));
        assert_eq!(outline.types, ["H", "O"]);
    }

    proptest::proptest! {
        #[test]
        fn any_text_can_be_scanned(text in "[\"'\\\\/*#R(){}\n a<>é]{0,40}|#include.{0,5}") {
            let mut scanner = tokens(text.as_bytes());
            scanner.by_ref().for_each(drop);
            proptest::prop_assert_eq!(scanner.position, text.len());
            proptest::prop_assert!(includes(text.as_bytes()).count() <= text.matches('#').count());
        }
    }
}
