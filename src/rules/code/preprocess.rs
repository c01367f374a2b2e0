//! Follows includes, conditions and macros, so that the parser sees what the compiler saw.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::constant::{self, Value};
use super::lexer::{self, Gap, Token};
use super::macros::Macros;
use super::{Budget, Certainty, Limit, syntax};
use crate::build::Kind;
use crate::config::program::Language;
use crate::files::File;
use crate::text;

/// The most source that is read, before and after macros are expanded.
pub const MAX_BYTES: usize = 1 << 20;
const MAX_STEPS: usize = 4_000_000;
const MAX_INCLUDE_DEPTH: usize = 64;
/// What parsing one `#if` is worth in steps.
const CONDITION_STEPS: usize = 500;

/// Names that C programs may use freely, and the C++ grammar may not.
const CPP_KEYWORDS: [&str; 10] =
    ["new", "delete", "class", "this", "template", "namespace", "try", "operator", "private", "public"];

/// The live code of one file, each token on its original line.
#[derive(Debug, Default)]
pub struct Expanded {
    /// The file's position in the list given to [`preprocess`].
    pub index: usize,
    pub text: String,
    /// Lines under a condition that depends on the compiler or the platform.
    pub doubtful_lines: BTreeSet<u32>,
    /// Words in the branches of such conditions that were left out.
    pub skipped_words: FxHashSet<String>,
    /// `#include <…>` lines and macros with a body, without spaces.
    pub directives: Vec<(u32, String)>,
    lines: u32,
}

/// Expands each file once; a header comes out before the first file that includes it. `defined`
/// holds the `NAME` or `NAME=VALUE` of each `-D` flag.
pub fn preprocess(files: &[&File], language: Language, defined: &[&str]) -> Result<Vec<Expanded>, Limit> {
    if files.iter().map(|file| file.bytes.len()).sum::<usize>() > MAX_BYTES {
        return Err(Limit::Size);
    }
    let texts: Vec<_> = files
        .iter()
        .map(|file| text::decode(&file.bytes).replace("\r\n", "\n").replace('\r', "\n"))
        .collect();
    let tokens: Vec<_> = texts.iter().map(|text| lexer::tokens(text)).collect();
    let flag_texts: Vec<_> = defined
        .iter()
        .map(|flag| if flag.contains('=') { flag.replacen('=', " ", 1) } else { format!("{flag} 1") })
        .collect();
    let flag_tokens: Vec<_> = flag_texts.iter().map(|text| lexer::tokens(text)).collect();
    let mut predefined = Macros::default();
    flag_tokens.iter().for_each(|tokens| predefined.define(tokens));

    let definitions = tokens.iter().flat_map(|tokens| tokens.windows(3));
    let own_macros = definitions.filter(|run| run[0].text == "#" && run[1].text == "define");
    let mut preprocessor = Preprocessor {
        files,
        tokens: &tokens,
        language,
        own_macros: own_macros.map(|run| run[2].text).collect(),
        macros: Macros::default(),
        entered: FxHashSet::default(),
        finished: FxHashSet::default(),
        output: Vec::new(),
        room: MAX_BYTES,
        budget: Budget(MAX_STEPS),
    };
    for (root, file) in files.iter().enumerate() {
        if preprocessor.finished.contains(&root) || !is_code(file) {
            continue;
        }
        preprocessor.macros = predefined.clone();
        preprocessor.entered.clear();
        preprocessor.read(root, Certainty::Certain, 0)?;
    }
    Ok(preprocessor.output)
}

struct Preprocessor<'a> {
    files: &'a [&'a File],
    tokens: &'a [Vec<Token<'a>>],
    language: Language,
    own_macros: FxHashSet<&'a str>,
    macros: Macros<'a>,
    /// Files read for the current translation unit.
    entered: FxHashSet<usize>,
    finished: FxHashSet<usize>,
    output: Vec<Expanded>,
    /// Bytes of output still allowed.
    room: usize,
    budget: Budget,
}

/// Where reading stands inside one `#if … #endif`.
#[derive(Clone, Copy)]
struct Branch {
    live: bool,
    /// No later branch can be live.
    settled: bool,
    certainty: Certainty,
}

impl<'a> Preprocessor<'a> {
    fn read(&mut self, index: usize, certainty: Certainty, depth: usize) -> Result<(), Limit> {
        if depth > MAX_INCLUDE_DEPTH {
            return Err(Limit::Effort);
        }
        if !self.entered.insert(index) {
            return Ok(());
        }
        let is_first_reading = self.finished.insert(index);
        let mut file = Expanded { index, lines: 1, ..Expanded::default() };
        let mut branch = Branch { live: true, settled: true, certainty };
        let mut outer = Vec::new();
        let mut rest = self.tokens[index].as_slice();
        self.budget.spend(rest.len())?;
        while let Some(first) = rest.first() {
            let is_directive = first.text == "#";
            let ends = |token: &Token| token.gap == Gap::Line && (is_directive || token.text == "#");
            let (run, after) = rest.split_at(rest[1..].iter().position(ends).map_or(rest.len(), |at| at + 1));
            rest = after;
            match run {
                [_, name, operands @ ..] if is_directive => match name.text {
                    "if" | "ifdef" | "ifndef" => {
                        outer.push(branch);
                        branch.settled = !branch.live;
                        branch = self.next_branch(branch, name.text, operands)?;
                    }
                    "elif" | "elifdef" | "elifndef" | "else" => {
                        branch = self.next_branch(branch, name.text, operands)?;
                    }
                    "endif" => branch = outer.pop().unwrap_or(branch),
                    _ if branch.live => self.directive(&mut file, name, operands, branch.certainty, depth)?,
                    _ => {}
                },
                _ if is_directive || !is_first_reading => {}
                _ if branch.live => self.write(&mut file, run, branch.certainty)?,
                _ if branch.certainty == Certainty::Possible => {
                    file.skipped_words.extend(run.iter().map(|token| token.text.to_owned()));
                }
                _ => {}
            }
        }
        self.output.extend(is_first_reading.then_some(file));
        Ok(())
    }

    fn directive(
        &mut self,
        file: &mut Expanded,
        name: &Token,
        operands: &'a [Token<'a>],
        certainty: Certainty,
        depth: usize,
    ) -> Result<(), Limit> {
        let Some(first) = operands.first() else { return Ok(()) };
        let spelled: String = operands.iter().map(|token| token.text).collect();
        match name.text {
            "define" => {
                self.macros.define(operands);
                let body = &spelled[first.text.len()..];
                // Some include guards are defined as 1.
                let opens_file = self.tokens[file.index].iter().take(6).any(|token| token.text == first.text);
                let is_guard = body.is_empty() || (opens_file && body == "1");
                if !is_guard {
                    file.directives.push((name.line, format!("#define {} {body}", first.text)));
                }
            }
            "undef" => self.macros.remove(first.text),
            "include" => {
                let wanted = spelled.trim_matches(['"', '<', '>']);
                if let Some(header) = self.find(wanted, self.files[file.index])? {
                    self.read(header, certainty, depth + 1)?;
                } else if first.text == "<" {
                    file.directives.push((name.line, format!("#include {spelled}")));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The file of that name, preferring the one beside the file that asks for it.
    fn find(&mut self, wanted: &str, from: &File) -> Result<Option<usize>, Limit> {
        self.budget.spend(self.files.len())?;
        let name = wanted.rsplit(['/', '\\']).next().unwrap_or(wanted);
        let named =
            (0..self.files.len()).filter(|&index| self.files[index].name().eq_ignore_ascii_case(name));
        Ok(named.min_by_key(|&index| {
            let file = self.files[index];
            (!file.path.ends_with(wanted), file.folder() != from.folder())
        }))
    }

    fn next_branch(&mut self, last: Branch, name: &str, operands: &[Token<'a>]) -> Result<Branch, Limit> {
        if last.settled {
            return Ok(Branch { live: false, ..last });
        }
        let mut certainty = last.certainty;
        let macro_name = operands.first().map_or("", |token| token.text);
        let live = match name {
            "else" => true,
            "ifdef" | "elifdef" => self.is_defined(macro_name, &mut certainty),
            "ifndef" | "elifndef" => !self.is_defined(macro_name, &mut certainty),
            _ => self.holds(operands, &mut certainty)?,
        };
        Ok(Branch { live, settled: live, certainty })
    }

    fn is_defined(&self, name: &str, certainty: &mut Certainty) -> bool {
        if name == "__cplusplus" {
            return self.language == Language::Cpp;
        }
        let defined = self.macros.contains(name);
        // The compiler's own macros start with an underscore, and so do some include guards.
        if !defined && name.starts_with('_') && !self.own_macros.contains(name) {
            *certainty = Certainty::Possible;
        }
        defined
    }

    fn holds(&mut self, mut operands: &[Token<'a>], certainty: &mut Certainty) -> Result<bool, Limit> {
        self.budget.spend(CONDITION_STEPS)?;
        let mut tokens = Vec::new();
        while let Some((first, rest)) = operands.split_first() {
            let (name, rest) = match rest {
                [open, name, _, rest @ ..] if first.text == "defined" && open.text == "(" => {
                    (Some(name), rest)
                }
                [name, rest @ ..] if first.text == "defined" => (Some(name), rest),
                _ => (None, rest),
            };
            let answer = name.map(|name| if self.is_defined(name.text, certainty) { "1" } else { "0" });
            tokens.push(Token { text: answer.unwrap_or(first.text), ..*first });
            operands = rest;
        }
        let mut expression = String::new();
        for token in self.macros.expand(&tokens, &mut self.budget)? {
            self.room = self.room.checked_sub(token.text.len()).ok_or(Limit::Size)?;
            expression.extend([if token.gap == Gap::None { "" } else { " " }, token.text]);
        }
        let text = format!("int x = ({expression});");
        let tree = syntax::parse(&text)?;
        let declarator = tree.root_node().child(0).and_then(|node| node.child_by_field_name("declarator"));
        let node = declarator.and_then(|node| node.child_by_field_name("value"));
        let undefined = |name: &str| if name.starts_with('_') { Value::Unknown } else { Value::Known(0) };
        Ok(match node.map(|node| constant::evaluate(node, &text, &undefined)) {
            Some(Value::Known(value)) => value != 0,
            _ => {
                *certainty = Certainty::Possible;
                true
            }
        })
    }

    fn write(&mut self, file: &mut Expanded, run: &[Token<'a>], certainty: Certainty) -> Result<(), Limit> {
        for token in self.macros.expand(run, &mut self.budget)? {
            self.room = self.room.checked_sub(token.text.len()).ok_or(Limit::Size)?;
            if token.line > file.lines {
                file.text.extend((file.lines..token.line).map(|_| '\n'));
                file.lines = token.line;
            } else if token.gap != Gap::None {
                file.text.push(' ');
            }
            file.text += token.text;
            file.lines += token.text.matches('\n').count() as u32;
            if self.language == Language::C && CPP_KEYWORDS.contains(&token.text) {
                file.text.push('_');
            }
            if certainty == Certainty::Possible {
                file.doubtful_lines.insert(token.line);
            }
        }
        Ok(())
    }
}

/// Whether a file is C or C++.
pub fn is_code(file: &File) -> bool {
    let kind = Kind::of_name(file.name());
    kind == Kind::Header || kind.language().is_some_and(Language::is_c_family)
}
