//! Expands the macros that a program defines.

use rustc_hash::FxHashMap;

use super::lexer::{Gap, Token};
use super::{Budget, Limit};

/// How deep macros may expand inside one another.
const MAX_NESTING: usize = 64;

#[derive(Clone, Default)]
pub struct Macros<'a>(FxHashMap<&'a str, Macro<'a>>);

#[derive(Clone)]
struct Macro<'a> {
    parameters: Option<Vec<&'a str>>,
    body: &'a [Token<'a>],
}

impl<'a> Macros<'a> {
    /// `tokens` follow `#define`.
    pub fn define(&mut self, tokens: &'a [Token<'a>]) {
        let definition = match tokens {
            [] => return,
            [_, open, rest @ ..] if open.text == "(" && open.gap == Gap::None => {
                let Some(close) = rest.iter().position(|token| token.text == ")") else { return };
                let name = |tokens: &[Token<'a>]| {
                    tokens.first().map(|first| if first.is_word() { first.text } else { "__VA_ARGS__" })
                };
                let parameters = rest[..close].split(|token| token.text == ",").filter_map(name);
                Macro { parameters: Some(parameters.collect()), body: &rest[close + 1..] }
            }
            [_, body @ ..] => Macro { parameters: None, body },
        };
        self.0.insert(tokens[0].text, definition);
    }

    pub fn remove(&mut self, name: &str) {
        self.0.remove(name);
    }

    pub fn contains(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// What a macro stands for takes the line on which the macro is used.
    pub fn expand(&self, tokens: &[Token<'a>], budget: &mut Budget) -> Result<Vec<Token<'a>>, Limit> {
        self.expand_inside(tokens, &mut Vec::new(), budget)
    }

    /// `open` holds the macros being expanded, which do not expand again.
    fn expand_inside(
        &self,
        mut tokens: &[Token<'a>],
        open: &mut Vec<&'a str>,
        budget: &mut Budget,
    ) -> Result<Vec<Token<'a>>, Limit> {
        if open.len() > MAX_NESTING {
            return Err(Limit::Effort);
        }
        budget.spend(tokens.len())?;
        let mut expanded = Vec::with_capacity(tokens.len());
        while let Some((&token, rest)) = tokens.split_first() {
            tokens = rest;
            let is_call = rest.first().is_some_and(|next| next.text == "(");
            let found = self.0.get(token.text).filter(|found| is_call || found.parameters.is_none());
            let Some(definition) = found.filter(|_| !open.contains(&token.text)) else {
                expanded.push(token);
                continue;
            };
            let mut arguments = Vec::new();
            if let Some(parameters) = &definition.parameters {
                open.push("");
                for argument in take_arguments(&mut tokens, parameters.len()) {
                    arguments.push(self.expand_inside(argument, open, budget)?);
                }
                open.pop();
            }
            let body = definition.substitute(&arguments, token, budget)?;
            open.push(token.text);
            expanded.append(&mut self.expand_inside(&body, open, budget)?);
            open.pop();
        }
        Ok(expanded)
    }
}

impl<'a> Macro<'a> {
    fn substitute(
        &self,
        arguments: &[Vec<Token<'a>>],
        name: Token<'a>,
        budget: &mut Budget,
    ) -> Result<Vec<Token<'a>>, Limit> {
        let mut body = Vec::new();
        let (mut hashes, mut first_gap) = (0, Some(Gap::Space));
        for token in self.body {
            if token.text == "#" {
                hashes += 1;
                continue;
            }
            let quoted = [Token { text: "\"\"", ..*token }];
            let position = self.parameters.iter().flatten().position(|parameter| *parameter == token.text);
            let tokens = match position {
                Some(_) if hashes == 1 => &quoted,
                Some(position) => arguments.get(position).map_or(&[][..], Vec::as_slice),
                None => std::slice::from_ref(token),
            };
            budget.spend(1 + tokens.len() + arguments.len())?;
            // Tokens with no gap between them are one token to the parser, which is all that `##` asks.
            let mut gap = first_gap.take().or(Some(if hashes == 2 { Gap::None } else { token.gap }));
            for token in tokens {
                body.push(Token { text: token.text, line: name.line, gap: gap.take().unwrap_or(token.gap) });
            }
            hashes = 0;
        }
        Ok(body)
    }
}

/// Takes `(a, b)` off the front of `tokens`. The last of `count` arguments gets any extra ones.
fn take_arguments<'t, 'a>(tokens: &mut &'t [Token<'a>], count: usize) -> Vec<&'t [Token<'a>]> {
    let all = std::mem::take(tokens);
    let (mut arguments, mut start, mut depth) = (Vec::new(), 1, 0);
    for (at, token) in all.iter().enumerate() {
        match token.text {
            "(" => depth += 1,
            ")" if depth > 1 => depth -= 1,
            ")" => {
                arguments.push(&all[start..at]);
                *tokens = &all[at + 1..];
                break;
            }
            "," if depth == 1 && arguments.len() + 1 < count => {
                arguments.push(&all[start..at]);
                start = at + 1;
            }
            _ => {}
        }
    }
    arguments
}
