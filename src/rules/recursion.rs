//! Tells a recursive search from harmless recursion.
//!
//! Printing a list, freeing it or tracing a path back may all recurse. A search differs in that it
//! tries one way and then another, and keeps track of where it has been.

use rustc_hash::FxHashSet;
use tree_sitter::Node;

use super::code::{Call, Certainty, Item, Program, cycles, descendants, line_of};
use super::report::{broken, doubtful, quoted};
use crate::results::Finding;
use crate::text;

/// Words in a function's name that say it is the search.
const SEARCH_NAMES: &[&str] = &["dfs", "bfs", "solve", "solver", "explore"];
/// Words in a function's name that say it does a chore.
const CHORE_NAMES: &[&str] = &[
    "print",
    "show",
    "display",
    "write",
    "output",
    "dump",
    "draw",
    "emit",
    "read",
    "parse",
    "trace",
    "traceback",
    "retrace",
    "mark",
    "reconstruct",
    "rebuild",
    "build",
    "free",
    "delete",
    "destroy",
    "clear",
    "release",
    "copy",
    "clone",
    "sort",
    "quicksort",
    "mergesort",
    "qsort",
    "heapify",
    "insert",
    "reverse",
    "contains",
];
/// Words for remembering where a search has been.
const MEMORY_WORDS: &[&str] = &["visited", "vis", "seen", "explored", "unvisited"];
/// Words for looking around.
const PROBE_WORDS: &[&str] = &[
    "valid",
    "neighbor",
    "neighbors",
    "neighbour",
    "neighbours",
    "iteration",
    "wall",
    "direction",
    "directions",
    "dir",
    "dirs",
    "dr",
    "dc",
    "dx",
    "dy",
];
/// Words for the record that a finished search leaves behind.
const TRAIL_WORDS: &[&str] = &[
    "pred",
    "preds",
    "predecessor",
    "predecessors",
    "prev",
    "previous",
    "parent",
    "parents",
    "from",
    "dist",
    "distance",
    "distances",
    "level",
    "depth",
    "steps",
];
/// How many of a function's recursive calls are studied.
const MAX_CALLS: usize = 16;

pub fn check(program: &Program) -> Vec<Finding> {
    let graph = |least: Certainty| -> Vec<Vec<usize>> {
        let targets = |item: &Item| {
            let is_live = item.reached.is_some_and(|reached| reached.min(item.certainty) >= least);
            item.calls
                .iter()
                .filter(|call| is_live && call.certainty >= least)
                .map(|call| call.target)
                .collect()
        };
        program.items.iter().map(targets).collect()
    };
    let mut findings = Vec::new();
    let mut reported = FxHashSet::default();
    for certainty in [Certainty::Certain, Certainty::Possible] {
        for members in cycles(&graph(certainty)) {
            let cycle = Cycle { program, members: &members, certainty };
            if !members.iter().any(|id| reported.contains(id))
                && let Some(finding) = cycle.finding()
            {
                findings.push(finding);
                reported.extend(members);
            }
        }
    }
    findings
}

/// Functions that all lead to one another.
struct Cycle<'a, 't> {
    program: &'a Program<'t>,
    members: &'a [usize],
    certainty: Certainty,
}

impl<'a, 't> Cycle<'a, 't> {
    fn functions(&self) -> impl Iterator<Item = &'a Item<'t>> {
        self.members.iter().map(|&id| &self.program.items[id])
    }

    fn calls(&self, function: &'a Item<'t>) -> impl Iterator<Item = &'a Call<'t>> {
        let stays = |call: &&Call| {
            call.certainty >= self.certainty && self.members.binary_search(&call.target).is_ok()
        };
        function.calls.iter().filter(stays).take(MAX_CALLS)
    }

    fn finding(&self) -> Option<Finding> {
        let certainty = self.is_search()?.min(self.certainty);
        let (function, location) = self.functions().find_map(|function| {
            Some((function, self.program.locate(function, line_of(self.calls(function).next()?.node))?))
        })?;
        let others = self.functions().filter(|other| !std::ptr::eq(*other, function)).take(3);
        let others = text::list(others.map(|other| quoted(&other.full_name())));
        let through = if others.is_empty() { others } else { format!(" through {others}") };
        let name = quoted(&function.full_name());
        let finding = match (certainty, self.certainty) {
            (Certainty::Certain, _) => broken(
                "recursion",
                format!(
                    "The search is recursive: {name} calls itself{through}. The assignment asks for a loop."
                ),
            ),
            (_, known) => {
                let calls = if known == Certainty::Certain { "calls" } else { "may call" };
                doubtful(
                    "recursion",
                    format!("{name} {calls} itself{through}, and may be part of the search."),
                )
            }
        };
        Some(finding.at(location))
    }

    /// `None` for harmless recursion.
    fn is_search(&self) -> Option<Certainty> {
        let habits = Habits::of(self.functions());
        let is_named = |function: &Item, names: &[&str]| {
            words(&function.name).iter().any(|w| names.contains(&w.as_str()))
        };
        let named_search = self.functions().any(|function| is_named(function, SEARCH_NAMES));
        let named_chore = self
            .functions()
            .all(|function| is_named(function, CHORE_NAMES) || function.name.starts_with('~'));
        let remembers = habits.mentions(MEMORY_WORDS) || (habits.pushes && habits.pops);
        let looks_around = habits.mentions(MEMORY_WORDS) || habits.mentions(PROBE_WORDS);
        let is_chore = named_chore || (habits.reads_trail && !habits.writes_trail);

        let retries = self.functions().filter_map(|function| retry(function, self.calls(function))).max();
        let (is_sure, is_suspect) = match retries {
            Some(Retry::OnFailure) => {
                (habits.changes_state || looks_around || named_search, !is_chore || remembers)
            }
            Some(Retry::Always) => {
                (habits.changes_state && (remembers || named_search), !is_chore || named_search)
            }
            // A search loop can be written as a tail call.
            None => (
                looks_around && ((habits.pushes && habits.pops) || (named_search && habits.changes_state)),
                !is_chore && habits.changes_state && (looks_around || named_search),
            ),
        };
        is_suspect.then_some(Certainty::unless(!is_sure || is_chore))
    }
}

/// When a function recurses again after a recursive call has returned.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Retry {
    Always,
    OnFailure,
}

/// Two calls side by side are how sorting and binary trees recurse, so a search needs three or a loop.
fn retry<'a, 't: 'a>(function: &Item, calls: impl Iterator<Item = &'a Call<'t>>) -> Option<Retry> {
    let (mut ways, mut retry) = (0, Retry::Always);
    let mut last_node = None;
    for call in calls.filter(|call| last_node.replace(call.node) != Some(call.node)) {
        let ancestors = std::iter::successors(Some(call.node), Node::parent);
        let path: Vec<Node> = ancestors.take_while(|node| *node != function.node).collect();
        let is_inside = |kinds: &[&str]| path.iter().any(|node| kinds.contains(&node.kind()));
        let in_loop = is_inside(&["for_statement", "for_range_loop", "while_statement", "do_statement"]);
        let user = path
            .iter()
            .skip(1)
            .find(|node| !matches!(node.kind(), "parenthesized_expression" | "conditional_expression"));
        match user.map(|node| (node.kind(), node)) {
            Some(("return_statement", _)) => continue,
            Some(("expression_statement", statement)) => {
                let mut following =
                    std::iter::successors(statement.next_named_sibling(), Node::next_named_sibling).take(8);
                let leaves =
                    following.any(|next| matches!(next.kind(), "return_statement" | "break_statement"));
                let is_last_block = statement.parent() == function.node.child_by_field_name("body");
                if (leaves && !is_last_block) || (!in_loop && is_inside(&["else_clause", "case_statement"])) {
                    continue;
                }
            }
            _ => retry = Retry::OnFailure,
        }
        ways += if in_loop { 3 } else { 1 };
    }
    (ways >= 3).then_some(retry)
}

/// What the functions of a cycle do.
#[derive(Default)]
struct Habits {
    words: FxHashSet<String>,
    pushes: bool,
    pops: bool,
    changes_state: bool,
    reads_trail: bool,
    writes_trail: bool,
}

impl Habits {
    fn of<'a, 't: 'a>(functions: impl Iterator<Item = &'a Item<'t>>) -> Self {
        let mut habits = Self::default();
        for function in functions {
            let Some(body) = function.node.child_by_field_name("body") else { continue };
            let head = |node: Option<Node>| {
                node.map_or_else(Vec::new, |node| words(function.unit.text(last_name(node))))
            };
            let is_trail = |node| head(Some(node)).iter().any(|word| TRAIL_WORDS.contains(&word.as_str()));
            let is_storage = |node: &Node| {
                matches!(node.kind(), "subscript_expression" | "field_expression" | "pointer_expression")
            };
            for node in descendants(body) {
                match node.kind() {
                    "identifier" | "field_identifier" => habits.words.extend(head(Some(node))),
                    "subscript_expression" | "field_expression" => habits.reads_trail |= is_trail(node),
                    "assignment_expression" => {
                        let target = node.child_by_field_name("left").filter(is_storage);
                        habits.changes_state |= target.is_some();
                        habits.writes_trail |= target.is_some_and(is_trail);
                    }
                    "call_expression" => {
                        match head(node.child_by_field_name("function")).first().map(String::as_str) {
                            Some("push" | "emplace" | "enqueue") => {
                                (habits.pushes, habits.changes_state) = (true, true)
                            }
                            Some("pop" | "dequeue") => (habits.pops, habits.changes_state) = (true, true),
                            Some("insert" | "erase" | "add" | "remove" | "mark" | "set") => {
                                habits.changes_state = true
                            }
                            _ => {}
                        }
                    }
                    _ => {}
                }
            }
        }
        habits
    }

    fn mentions(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.words.contains(*word))
    }
}

/// The `b` of `a.b[i][j]` or `A::b`.
fn last_name(mut node: Node) -> Node {
    while let Some(inner) =
        ["field", "name", "argument"].iter().find_map(|field| node.child_by_field_name(field))
    {
        node = inner;
    }
    node
}

/// The lower-case words of `snake_case` or `camelCase`.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_lower_case = false;
    for character in name.chars().take(80) {
        if character.is_uppercase() && follows_lower_case {
            spaced.push(' ');
        }
        spaced.push(if character.is_alphabetic() { character.to_ascii_lowercase() } else { ' ' });
        follows_lower_case = character.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}
