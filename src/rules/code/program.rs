//! What a program defines, what each definition refers to, and what `main` reaches.

use rustc_hash::{FxHashMap, FxHashSet};
use tree_sitter::Node;

use super::constant::Value;
use super::{Budget, Limit, Unit, body, descendants, line_of};
use crate::build::Source;
use crate::results::Location;

/// How many definitions may be weighed, in all, to decide what names refer to.
const MAX_LOOKUP_STEPS: usize = 2_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    Possible,
    Certain,
}

impl Certainty {
    pub fn unless(doubt: bool) -> Self {
        if doubt { Self::Possible } else { Self::Certain }
    }
}

pub struct Program<'t> {
    sources: &'t [&'t Source],
    pub items: Vec<Item<'t>>,
    pub(super) by_name: FxHashMap<String, Vec<usize>>,
    /// The base classes of each class.
    pub(super) classes: FxHashMap<&'t str, Vec<&'t str>>,
    /// The type that each `typedef` or `using` name stands for.
    pub(super) aliases: FxHashMap<&'t str, Type<'t>>,
    /// How few arguments a prototype allows, by the function's name and number of parameters.
    pub(super) fewest_arguments: FxHashMap<(String, usize), usize>,
    /// Every name that the program declares, in any scope.
    pub own_names: FxHashSet<String>,
    /// Words in code that could not be parsed, or that may not have been compiled.
    unclear_words: FxHashSet<&'t str>,
    /// The instructor's macros, whose words appear in the student's lines once they are expanded.
    provided_macros: FxHashSet<&'t str>,
    pub main: Option<usize>,
    pub(super) budget: Budget,
}

/// A function, class, type alias, data member or global variable.
pub struct Item<'t> {
    pub kind: Kind<'t>,
    pub name: String,
    /// The innermost class or namespace around it.
    pub scope: Option<&'t str>,
    pub unit: &'t Unit,
    pub node: Node<'t>,
    /// A variable's type, or what a function returns.
    pub(super) type_: Option<Type<'t>>,
    /// Whether the compiler surely read it as it was parsed here.
    pub certainty: Certainty,
    /// How surely `main` leads here; `None` for dead code.
    pub reached: Option<Certainty>,
    pub calls: Vec<Call<'t>>,
    /// Other items that are needed when this one is.
    pub(super) needs: Vec<(usize, Certainty)>,
    /// The classes that it does something with. Declaring an idle variable is not that.
    pub classes_used: Vec<&'t str>,
    pub library_names: Vec<LibraryName<'t>>,
    pub arrays: Vec<Array<'t>>,
}

pub enum Kind<'t> {
    Function { parameters: Vec<Option<Type<'t>>>, fewest: usize, most: usize },
    Variable { declarator: Node<'t>, value: Value },
    Class,
    Alias,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Type<'t> {
    /// Without scope or template arguments.
    pub name: &'t str,
    pub indirection: usize,
}

pub struct Call<'t> {
    pub target: usize,
    pub certainty: Certainty,
    pub node: Node<'t>,
}

/// A use of a name that is not the program's own where it stands.
pub struct LibraryName<'t> {
    pub scope: Option<&'t str>,
    pub name: &'t str,
    pub has_template_arguments: bool,
    pub line: u32,
}

pub struct Array<'t> {
    pub name: &'t str,
    /// `None` for a variable-length array.
    pub elements: Option<u64>,
    pub line: u32,
}

impl<'t> Program<'t> {
    pub fn read(sources: &'t [&'t Source], units: &'t [Unit]) -> Result<Self, Limit> {
        let mut program = Self {
            sources,
            items: Vec::new(),
            by_name: FxHashMap::default(),
            classes: FxHashMap::default(),
            aliases: FxHashMap::default(),
            fewest_arguments: FxHashMap::default(),
            own_names: FxHashSet::default(),
            unclear_words: FxHashSet::default(),
            provided_macros: FxHashSet::default(),
            main: None,
            budget: Budget(MAX_LOOKUP_STEPS),
        };
        for unit in units {
            program.declare(unit, unit.root(), None, Certainty::Certain);
            program.note_unclear_words(unit);
            if sources[unit.file.index].student_path().is_none() {
                let macros = unit.file.directives.iter().filter(|(_, text)| text.starts_with("#define"));
                program.provided_macros.extend(macros.flat_map(|(_, text)| words(text)));
            }
        }
        // Reading a body can add items: its local classes.
        let mut next = 0;
        while next < program.items.len() {
            body::read(&mut program, next);
            program.budget.spend(1)?;
            next += 1;
        }
        program.mark_reached();
        Ok(program)
    }

    /// The place in the student's own file, or `None` in the instructor's.
    pub fn locate(&self, item: &Item, line: u32) -> Option<Location> {
        Some(Location { file: self.sources[item.unit.file.index].student_path()?.to_owned(), line })
    }

    pub fn location(&self, item: &Item) -> Option<Location> {
        self.locate(item, line_of(item.node))
    }

    /// The items that the program may run, with how sure it is that they are run as parsed.
    pub fn live_items(&self) -> impl Iterator<Item = (&Item<'t>, Certainty)> {
        self.items.iter().filter_map(|item| Some((item, item.reached?.min(item.certainty))))
    }

    /// Whether the name occurs in code that could not be parsed, or that may not have been compiled.
    pub fn is_unclear(&self, name: &str) -> bool {
        words(name).next().is_some_and(|word| self.unclear_words.contains(word))
    }

    pub fn is_in_provided_macro(&self, name: &str) -> bool {
        self.provided_macros.contains(name)
    }

    pub fn named(&self, name: &str) -> &[usize] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// The class that an item is a member of, or that a free operator works on.
    pub fn owner(&self, item: &Item<'t>) -> Option<&'t str> {
        self.class_of(item).or_else(|| match &item.kind {
            Kind::Function { parameters, .. } if item.is_operator() => {
                parameters.iter().flatten().map(|type_| type_.name).find(|name| self.is_class(name))
            }
            _ => None,
        })
    }

    pub fn class_of(&self, item: &Item<'t>) -> Option<&'t str> {
        item.scope.filter(|scope| self.is_class(scope))
    }

    pub(super) fn is_class(&self, name: &str) -> bool {
        self.classes.contains_key(name)
    }

    fn note_unclear_words(&mut self, unit: &'t Unit) {
        self.unclear_words.extend(unit.file.skipped_words.iter().map(String::as_str));
        if !unit.root().has_error() {
            return;
        }
        // A parse error can distort the whole definition around it.
        let definitions =
            if unit.root().is_error() { vec![unit.root()] } else { super::children(unit.root()) };
        let nodes = definitions.into_iter().filter(Node::has_error).flat_map(descendants);
        self.unclear_words.extend(nodes.filter(|node| node.child_count() == 0).map(|node| unit.text(node)));
    }

    fn mark_reached(&mut self) {
        self.link_implicit_members();
        let mains = self.named("main").iter().copied();
        let mains = mains.filter(|&id| self.items[id].is_function() && self.items[id].scope.is_none());
        // The instructor's driver displaces the student's own `main`.
        self.main = mains.min_by_key(|&id| self.location(&self.items[id]).is_some());
        let instances = self
            .items
            .iter()
            .filter(|item| matches!(item.kind, Kind::Variable { .. }) && self.class_of(item).is_none());
        let instantiated: FxHashSet<&str> = instances.filter_map(|item| Some(item.type_?.name)).collect();
        let is_run_for_global =
            |item: &Item| item.scope.is_some_and(|class| item.name == class && instantiated.contains(class));
        let mut pending: Vec<_> = (self.items.iter().enumerate())
            .filter(|(_, item)| self.main.is_none() || is_run_for_global(item) || self.may_run_unasked(item))
            .map(|(id, _)| (id, Certainty::Possible))
            .chain(self.main.map(|main| (main, Certainty::Certain)))
            .collect();
        while let Some((id, certainty)) = pending.pop() {
            let item = &mut self.items[id];
            if item.reached < Some(certainty) {
                item.reached = Some(certainty);
                let calls = item.calls.iter().map(|call| (call.target, call.certainty));
                let onward = calls.chain(item.needs.iter().copied());
                pending.extend(onward.map(|(next, link)| (next, link.min(certainty))));
            }
        }
    }

    /// Initializers of globals run before `main`, and unparsed code may call anything that it names.
    fn may_run_unasked(&self, item: &Item<'t>) -> bool {
        let is_global_with_effects = match item.kind {
            Kind::Variable { declarator, .. } if self.class_of(item).is_none() => {
                descendants(declarator).any(|node| node.kind() == "call_expression")
            }
            _ => false,
        };
        is_global_with_effects || self.unclear_words.contains(item.name.as_str())
    }

    /// A class brings along what runs without being named: data members, constructors, operators.
    fn link_implicit_members(&mut self) {
        for id in 0..self.items.len() {
            let item = &self.items[id];
            let Some(class) = self.owner(item) else { continue };
            let namesakes = self.named(class);
            let certainty = match item.kind {
                Kind::Variable { .. } => Certainty::Certain,
                _ if item.name.starts_with('~') => Certainty::Certain,
                // The class and its only constructor share the name.
                Kind::Function { .. } if item.name == class => Certainty::unless(namesakes.len() > 2),
                _ if item.is_operator() || matches!(item.name.as_str(), "begin" | "end") => {
                    Certainty::Possible
                }
                _ => continue,
            };
            if let Some(&class) = namesakes.iter().find(|&&id| matches!(self.items[id].kind, Kind::Class)) {
                self.items[class].needs.push((id, certainty));
            }
        }
    }
}

impl Item<'_> {
    pub fn is_function(&self) -> bool {
        matches!(self.kind, Kind::Function { .. })
    }

    pub fn is_operator(&self) -> bool {
        self.name
            .strip_prefix("operator")
            .is_some_and(|sign| sign.starts_with(|c: char| c != '_' && !c.is_alphanumeric()))
    }

    pub fn full_name(&self) -> String {
        self.scope.map_or_else(|| self.name.clone(), |scope| format!("{scope}::{}", self.name))
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c != '_' && !c.is_alphanumeric()).filter(|word| !word.is_empty())
}
