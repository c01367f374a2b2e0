//! Tells a recursive search from harmless recursion.
//!
//! Printing a list, freeing it or tracing a path back may all recurse. A search differs in that it
//! tries one way and then another, and keeps track of where it has been.

use rustc_hash::FxHashSet;
use tree_sitter::Node;

use crate::rules::code::{Call, Certainty, Item, descendants};

/// Words in a function's name that say it is the search.
const SEARCH_NAMES: &str = "dfs bfs solve solver explore";
/// Words in a function's name that say it does a chore.
const CHORE_NAMES: &str = "print show display write output dump draw emit read parse trace traceback retrace \
    mark reconstruct rebuild build free delete destroy clear release copy clone sort quicksort mergesort qsort \
    heapify insert add put remove erase grow resize rehash reverse contains";
/// Words for remembering where a search has been.
const MEMORY_WORDS: &str = "visited unvisited vis seen explored";
/// Words for turning, which a helper that only backs out of a dead end does too.
const TURN_WORDS: &str = "iteration direction directions dir dirs dr dc dx dy";
/// Words for asking whether a step can be taken.
const PROBE_WORDS: &str = "valid neighbor neighbors neighbour neighbours wall";
/// Words for the record that a finished search leaves behind.
const TRAIL_WORDS: &str = "pred preds predecessor predecessors prev previous parent parents from dist distance distances level depth";
const LOOPS: [&str; 4] = ["for_statement", "for_range_loop", "while_statement", "do_statement"];

/// What the functions of one cycle do.
#[derive(Default)]
pub struct Habits {
    retry: Option<Retry>,
    named_search: bool,
    named_other_than_chore: bool,
    remembers: bool,
    turns: bool,
    probes: bool,
    pushes: bool,
    /// A helper that prints a stack pushes too, but only after its call, to put back what it popped.
    pushes_then_recurses: bool,
    pops: bool,
    pops_in_loop: bool,
    changes_state: bool,
    reads_trail: bool,
    writes_trail: bool,
}

/// When a function recurses again after a recursive call has returned.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Retry {
    Always,
    OnFailure,
}

impl Habits {
    /// `None` for harmless recursion.
    pub fn is_search(&self) -> Option<Certainty> {
        let backtracks = self.pushes && self.pops;
        let keeps_track = self.remembers || backtracks;
        let is_chore = !self.named_other_than_chore || (self.reads_trail && !self.writes_trail);
        let (is_suspect, is_sure) = match self.retry {
            Some(Retry::OnFailure) => {
                (!is_chore || keeps_track, self.changes_state || self.remembers || self.named_search)
            }
            Some(Retry::Always) => {
                (!is_chore || self.named_search, self.changes_state && (keeps_track || self.named_search))
            }
            // The search's loop can be written as a tail call.
            None => (
                !is_chore
                    && self.changes_state
                    && (self.remembers || self.turns || self.probes || self.named_search),
                (self.probes || (self.turns && self.remembers))
                    && self.pushes_then_recurses
                    && self.pops
                    && !self.pops_in_loop,
            ),
        };
        is_suspect.then_some(Certainty::unless(!is_sure || is_chore))
    }

    /// `calls` are the function's calls that stay in the cycle.
    pub fn study<'a, 't: 'a>(&mut self, function: &Item, calls: impl Iterator<Item = &'a Call<'t>>) {
        let calls: Vec<_> = calls.collect();
        let last_call = calls.iter().map(|call| call.node.start_byte()).max().unwrap_or(0);
        self.retry = self.retry.max(retry(function, calls.into_iter()));
        self.named_search |= has_word(&function.name, SEARCH_NAMES);
        self.named_other_than_chore |=
            !has_word(&function.name, CHORE_NAMES) && !function.name.starts_with('~');
        let name = |node: Node| function.unit.text(last_name(node));
        let is_storage = |node: &Node| {
            matches!(node.kind(), "subscript_expression" | "field_expression" | "pointer_expression")
        };
        let mut loop_end = 0;
        for node in function.node.child_by_field_name("body").into_iter().flat_map(descendants) {
            let part = |field| node.child_by_field_name(field);
            match node.kind() {
                kind if LOOPS.contains(&kind) => loop_end = loop_end.max(node.end_byte()),
                "identifier" | "field_identifier" if name(node) != function.name => {
                    self.remembers |= has_word(name(node), MEMORY_WORDS);
                    self.turns |= has_word(name(node), TURN_WORDS);
                    self.probes |= has_word(name(node), PROBE_WORDS);
                }
                "subscript_expression" | "field_expression" => {
                    self.reads_trail |= has_word(name(node), TRAIL_WORDS)
                }
                // `steps[next] == steps[here] - 1` walks down a finished table, whatever its name.
                "binary_expression"
                    if part("operator").is_some_and(|sign| ["==", "<"].contains(&sign.kind())) =>
                {
                    let table = |side| {
                        let side: Node = part(side)?;
                        let cell = side.child_by_field_name("left").unwrap_or(side);
                        (cell.kind() == "subscript_expression").then(|| name(cell))
                    };
                    self.reads_trail |= table("left").is_some_and(|left| Some(left) == table("right"));
                }
                "assignment_expression" | "update_expression" => {
                    let target = part("left").or(part("argument")).filter(is_storage);
                    self.changes_state |= target.is_some();
                    self.writes_trail |= target.is_some_and(|target| has_word(name(target), TRAIL_WORDS));
                }
                "call_expression" => {
                    let callee = part("function").map_or("", name);
                    let (pushes, pops) =
                        (has_word(callee, "push emplace enqueue"), has_word(callee, "pop dequeue"));
                    self.pushes |= pushes;
                    self.pushes_then_recurses |= pushes && node.start_byte() < last_call;
                    self.pops |= pops;
                    self.pops_in_loop |= pops && node.start_byte() < loop_end;
                    self.changes_state |=
                        pushes || pops || has_word(callee, "insert erase add remove mark set");
                }
                _ => {}
            }
        }
    }
}

/// Two calls side by side are how sorting and binary trees recurse, so a search needs three or a loop.
fn retry<'a, 't: 'a>(function: &Item, calls: impl Iterator<Item = &'a Call<'t>>) -> Option<Retry> {
    let (mut ways, mut retry) = (0, Retry::Always);
    let mut last_node = None;
    // The first call in each `else` or `case` replaces another call, and adds no way.
    let mut branches = FxHashSet::default();
    for call in calls.filter(|call| last_node.replace(call.node) != Some(call.node)) {
        let ancestors = std::iter::successors(call.node.parent(), Node::parent);
        let path: Vec<Node> = ancestors.take_while(|node| *node != function.node).collect();
        let is_inside = |kinds: &[&str]| path.iter().any(|node| kinds.contains(&node.kind()));
        let in_loop = is_inside(&LOOPS);
        let passes_on = ["parenthesized_expression", "conditional_expression", "assignment_expression"];
        match path.iter().find(|node| !passes_on.contains(&node.kind())) {
            Some(user) if user.kind() == "return_statement" => continue,
            Some(&statement) if statement.kind() == "expression_statement" => {
                let following =
                    std::iter::successors(statement.next_named_sibling(), Node::next_named_sibling);
                let leaves = following
                    .take(8)
                    .any(|next| matches!(next.kind(), "return_statement" | "break_statement"));
                let is_outermost = statement.parent() == function.node.child_by_field_name("body");
                let branch = path.iter().find(|node| matches!(node.kind(), "else_clause" | "case_statement"));
                let is_one_of_a_choice =
                    !in_loop && branch.is_some_and(|branch| branches.insert(branch.id()));
                if (leaves && !is_outermost) || is_one_of_a_choice {
                    continue;
                } else if is_inside(&["assignment_expression"]) {
                    retry = Retry::OnFailure;
                }
            }
            _ => retry = Retry::OnFailure,
        }
        ways += if in_loop { 3 } else { 1 };
    }
    (ways >= 3).then_some(retry)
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

/// Whether a `snake_case` or `camelCase` name holds one of the space-separated `words`.
fn has_word(name: &str, words: &str) -> bool {
    let name = &name.as_bytes()[..name.len().min(80)];
    let same_word = |a: &u8, b: &u8| {
        a.is_ascii_alphabetic()
            && b.is_ascii_alphabetic()
            && !(a.is_ascii_lowercase() && b.is_ascii_uppercase())
    };
    name.chunk_by(same_word).any(|own| words.split(' ').any(|word| own.eq_ignore_ascii_case(word.as_bytes())))
}
