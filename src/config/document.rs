//! A TOML file that an instructor edits, and errors that point into it.

use std::ops::Range;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anyhow::Context;
use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue};

use crate::text;

/// A mistake in a file, already laid out with the line that it is on.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Mistake(String);

#[derive(Debug)]
pub struct Document {
    pub path: PathBuf,
    pub text: String,
}

impl Document {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { path: path.to_owned(), text: text::decode(&bytes).into_owned() })
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Mistake> {
        toml::from_str(&self.text).map_err(|error| {
            let span = error.span().unwrap_or_default();
            let (problem, help) = reword(error.message(), self.line_at(span.start));
            self.mistake(span, &problem, help.as_deref())
        })
    }

    /// Points at the key reached through `keys`, or at the last of them that the file has.
    pub fn mistake_at(&self, keys: &[&str], problem: &str, help: &str) -> Mistake {
        let root = DeTable::parse(&self.text).ok();
        let mut table = root.as_ref().map(toml::Spanned::get_ref);
        let mut span = 0..0;
        for wanted in keys {
            let Some((key, value)) = table.and_then(|table| table.get_key_value(*wanted)) else { break };
            span = key.span();
            table = DeValue::as_table(value.get_ref());
        }
        self.mistake(span, problem, Some(help))
    }

    fn line_at(&self, offset: usize) -> &str {
        let start = self.text[..offset].rfind('\n').map_or(0, |end| end + 1);
        self.text[start..].lines().next().unwrap_or_default()
    }

    fn mistake(&self, span: Range<usize>, problem: &str, help: Option<&str>) -> Mistake {
        let path = text::path(&self.path);
        let snippet = Snippet::source(&self.text).path(&path).annotation(AnnotationKind::Primary.span(span));
        let report = Level::ERROR
            .primary_title(problem)
            .element(snippet)
            .elements(help.map(|help| Level::HELP.message(text::visible(help))));
        Mistake(Renderer::plain().render(&[report]))
    }
}

/// Puts the parser's message in an instructor's terms, with a likely fix.
fn reword(message: &str, line: &str) -> (String, Option<String>) {
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    let unknown = [("unknown field", "key"), ("unknown variant", "value")]
        .into_iter()
        .find_map(|(prefix, noun)| message.starts_with(prefix).then_some(noun));
    if let (Some(noun), [typed, choices @ ..]) = (unknown, &quoted[..]) {
        let help = match text::closest(typed, choices.iter().copied()) {
            Some(choice) => format!("did you mean `{choice}`?"),
            None => format!("the choices here are {}", text::list(choices.iter().map(|c| format!("`{c}`")))),
        };
        return (format!("unknown {noun} `{typed}`"), Some(help));
    }
    if let (true, [key]) = (message.starts_with("missing field"), &quoted[..]) {
        return (format!("this table has no `{key}`"), Some(format!("add a line `{key} = ...` to it")));
    }

    let (key, value) = line.split_once('=').map_or(("", ""), |(key, value)| (key.trim(), value.trim()));
    let value = value.split(" #").next().unwrap_or_default().trim();
    let bare = value.trim_matches('"');
    let help = if line.contains(['“', '”', '‘', '’']) {
        Some("replace the curly quotes with straight ones: \"".to_owned())
    } else if line.contains('\u{a0}') {
        Some("replace the no-break space with an ordinary one".to_owned())
    } else if line.trim_start().starts_with("```") {
        Some("remove this line; it is Markdown, not TOML".to_owned())
    } else if message.contains("escape") || message.contains("unicode value") {
        Some("write paths with / in place of \\".to_owned())
    } else if message.contains("duplicate key") {
        Some("keep only one of the two".to_owned())
    } else if value.is_empty() {
        None
    } else if message.ends_with("expected a sequence") {
        Some(format!("write a list: {key} = [{value}]"))
    } else if message.ends_with("sequence, expected a string") {
        let first = value.split('"').nth(1).unwrap_or("...");
        Some(format!("this takes one value, not a list: {key} = \"{first}\""))
    } else if message.ends_with("expected a boolean") {
        Some(format!("write {key} = true or {key} = false, without quotes"))
    } else if bare != value && bare.parse::<f64>().is_ok() {
        Some(format!("leave out the quotes: {key} = {bare}"))
    } else if message.ends_with("expected a string") && key.ends_with("limit") {
        let unit = if key.contains("time") { "s" } else { "MiB" };
        Some(format!("give the unit, in quotes: {key} = \"{value}{unit}\""))
    } else if ["true", "false"].iter().any(|word| value != *word && value.eq_ignore_ascii_case(word)) {
        Some(format!("write it in lower case: {key} = {}", value.to_lowercase()))
    } else if value.contains(',') && value.replace(',', ".").parse::<f64>().is_ok() {
        Some(format!("write decimals with a point: {key} = {}", value.replace(',', ".")))
    } else if value.starts_with(char::is_alphanumeric) && value.parse::<toml::Value>().is_err() {
        Some(format!("put text in quotes: {key} = \"{value}\""))
    } else {
        None
    };
    let problem = message
        .replace("expected f64", "expected a number")
        .replace("expected u32", "expected a whole number");
    (problem, help)
}
