//! Whether the student's copy of a provided file says the same as the instructor's.

use std::slice;

use rustc_hash::FxHashSet;
use tree_sitter::Node;

use super::code::{Limit, Unit, children, declarators, declared, descendants, is_code, line_of, preprocess};
use super::report::{broken, doubtful, quoted};
use crate::build::{Origin, Source};
use crate::config::program::Language;
use crate::files::File;
use crate::results::{Finding, Location};
use crate::text;

const KIND: &str = "provided-file-changed";

pub fn check<'a>(language: Language, sources: impl Iterator<Item = &'a Source>) -> Vec<Finding> {
    let changes = sources.filter_map(|source| match &source.origin {
        Origin::Provided { replaced: Some(copy) } if !has_same_words(&source.file, copy) => {
            compare(&source.file, copy, language)
        }
        _ => None,
    });
    changes.collect()
}

/// Whether only line ends, indentation and blank lines differ.
fn has_same_words(original: &File, copy: &File) -> bool {
    let (original, copy) = (text::decode(&original.bytes), text::decode(&copy.bytes));
    fn lines(text: &str) -> impl Iterator<Item = &str> {
        text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty())
    }
    lines(&original).eq(lines(&copy))
}

fn compare(original: &File, copy: &File, language: Language) -> Option<Finding> {
    let name = original.name();
    let at = |line| Location { file: copy.path.clone(), line };
    let outlines = is_code(original).then(|| {
        (Outline::of(original, language), Outline::of(&File::new(name, copy.bytes.clone()), language))
    });
    let Some((Ok(ours), Ok(theirs))) = outlines else {
        let message =
            format!("This copy of the provided {name} differs from the original, which was used instead.");
        return Some(doubtful(KIND, message).at(at(1)));
    };
    // A changed declaration is better evidence than a changed include, and an addition has a line.
    let added = theirs.without(&ours).map(|entry| (entry, "has", entry.line));
    let removed = ours.without(&theirs).map(|entry| (entry, "lacks", 1));
    let (entry, verb, line) = added.chain(removed).min_by_key(|(entry, ..)| entry.is_incidental())?;
    let is_moved = |other: &Entry| other.words == entry.words && other.place != entry.place;
    let place = match &entry.place {
        (class, access) if !access.is_empty() && ours.entries.iter().any(is_moved) => {
            format!(" as a {access} member of {}", quoted(class))
        }
        _ => String::new(),
    };
    let message = format!(
        "This copy of the provided {name} {verb} {}{place}, unlike the original. Provided files must not be \
         altered, and the original was compiled instead.",
        quoted(&entry.shown)
    );
    let is_sure = !entry.is_incidental() && ours.is_parsed && theirs.is_parsed;
    Some(if is_sure { broken(KIND, message) } else { doubtful(KIND, message) }.at(at(line)))
}

/// What a file declares, in a form that leaves out order, parameter names and spelling.
struct Outline {
    entries: Vec<Entry>,
    is_parsed: bool,
}

struct Entry {
    /// The class or namespace, and the access section.
    place: (String, String),
    words: String,
    shown: String,
    line: u32,
}

impl Entry {
    /// It changes what is in sight, and not the interface.
    fn is_incidental(&self) -> bool {
        self.words.starts_with("#include") || self.words.starts_with("using ") && !self.words.contains('=')
    }
}

impl Outline {
    fn of(file: &File, language: Language) -> Result<Self, Limit> {
        let unit = Unit::parse(preprocess(slice::from_ref(&file), language, &[])?.remove(0))?;
        let directives = unit.file.directives.iter().map(|(line, words)| Entry {
            place: Default::default(),
            words: words.clone(),
            shown: words.clone(),
            line: *line,
        });
        let mut outline = Self { entries: directives.collect(), is_parsed: !unit.root().has_error() };
        outline.read_block(&unit, unit.root(), "", "");
        outline.entries.retain(|entry| !entry.words.is_empty());
        Ok(outline)
    }

    fn without<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Entry> {
        let known: FxHashSet<_> = other.entries.iter().map(|entry| (&entry.place, &entry.words)).collect();
        self.entries.iter().filter(move |entry| !known.contains(&(&entry.place, &entry.words)))
    }

    fn read_block<'t>(&mut self, unit: &'t Unit, block: Node<'t>, scope: &str, mut access: &'t str) {
        for node in children(block) {
            let inner =
                node.child_by_field_name("type").filter(|_| declarators(node).is_empty()).unwrap_or(node);
            let body = inner.child_by_field_name("body");
            let mut add = |left_out: &[Node]| {
                let written = unit.text(node).split_whitespace().collect::<Vec<_>>().join(" ");
                let shown =
                    written.split_inclusive('{').next().filter(|_| body.is_some()).unwrap_or(&written);
                let words = words(unit, node, left_out);
                let (access, words) = match disabled_member(scope, access, &words) {
                    Some(member) => ("", member.to_owned()),
                    None => (access, words),
                };
                self.entries.push(Entry {
                    place: (scope.to_owned(), access.to_owned()),
                    words,
                    shown: shown.trim_end_matches([' ', '{', ';']).to_owned(),
                    line: line_of(node),
                });
            };
            match (inner.kind(), body) {
                ("access_specifier", _) => access = unit.text(node),
                ("class_specifier" | "struct_specifier", None) => {}
                (kind @ ("class_specifier" | "struct_specifier" | "namespace_definition"), Some(body)) => {
                    add(&[body]);
                    let name = inner.child_by_field_name("name").map_or("", |name| unit.text(name));
                    self.read_block(
                        unit,
                        body,
                        name,
                        if kind == "class_specifier" { "private" } else { "public" },
                    );
                }
                _ => {
                    // `int row, col;` declares what `int row; int col;` does.
                    let all = declarators(node);
                    if !(2..=32).contains(&all.len()) {
                        add(&[]);
                        continue;
                    }
                    all.iter().for_each(|own| {
                        add(&Vec::from_iter(all.iter().copied().filter(|other| other != own)))
                    });
                }
            }
        }
    }
}

/// One spelling for the many ways to keep a special member of `class` from being called. A disabled
/// default constructor has no words, being as good as none.
fn disabled_member(class: &str, access: &str, words: &str) -> Option<&'static str> {
    let is_deleted = words.ends_with("= delete ");
    if access == "public" && !is_deleted {
        None
    } else if words.starts_with(&format!("{class} ( const {class} & )")) {
        Some("no copy constructor")
    } else if words.contains(&format!("operator = ( const {class} & )")) {
        Some("no assignment")
    } else {
        let never_returns = is_deleted || words.ends_with("{ assert ( false ) } ");
        (never_returns && words.starts_with(&format!("{class} ( )"))).then_some("")
    }
}

/// The tokens of a declaration that carry its meaning.
fn words(unit: &Unit, declaration: Node, left_out: &[Node]) -> String {
    let mut ignored: FxHashSet<usize> =
        left_out.iter().flat_map(|node| descendants(*node)).map(|n| n.id()).collect();
    let mut parameters = Vec::new();
    let mut words = String::new();
    for node in descendants(declaration) {
        let text = unit.text(node);
        match node.kind() {
            "parameter_declaration" if text == "void" => {
                ignored.extend(descendants(node).map(|node| node.id()))
            }
            "parameter_declaration" | "optional_parameter_declaration" => {
                let name = declared(node.child_by_field_name("declarator")).name;
                ignored.extend(name.map(|name| name.id()));
                parameters.extend(name.map(|name| unit.text(name)));
            }
            "sized_type_specifier" => {
                ignored.extend(
                    node.child_by_field_name("type").filter(|n| unit.text(*n) == "int").map(|n| n.id()),
                );
            }
            _ if node.child_count() > 0 || ignored.contains(&node.id()) => {}
            _ => match (text, parameters.iter().take(32).position(|parameter| *parameter == text)) {
                (";" | "," | "std" | "::", _) => {}
                ("NULL" | "nullptr", _) => words += "0 ",
                (_, Some(position)) => words += &format!("${position} "),
                _ => words.extend([text, " "]),
            },
        }
    }
    words
}
