//! Parsing with tree-sitter, and finding one's way in its trees.

use std::ops::ControlFlow;

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

use super::{Certainty, Expanded, Limit};

/// The deepest syntax tree that is read. It bounds the stack of everything that walks a tree.
pub const MAX_DEPTH: usize = 500;
/// The parser reports progress about every hundred steps, and ordinary code takes a step or two a byte.
const BYTES_PER_REPORT: usize = 10;

/// One parsed file.
pub struct Unit {
    pub file: Expanded,
    tree: Tree,
}

impl Unit {
    pub fn parse(file: Expanded) -> Result<Self, Limit> {
        Ok(Self { tree: parse(&file.text)?, file })
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    pub fn text(&self, node: Node) -> &str {
        &self.file.text[node.byte_range()]
    }

    /// Whether the compiler surely saw this line.
    pub fn certainty(&self, line: u32) -> Certainty {
        Certainty::unless(self.file.doubtful_lines.contains(&line))
    }

    /// The innermost class or namespace in a name such as `a::B<T>::c`, and its last part.
    pub fn split_name<'t>(&'t self, mut node: Node<'t>) -> (Option<&'t str>, Node<'t>) {
        let mut scope = None;
        while let Some(inner) = node.child_by_field_name("name") {
            if node.kind() == "qualified_identifier" {
                let outer = node.child_by_field_name("scope");
                scope = Some(outer.map_or("", |n| self.text(n.child_by_field_name("name").unwrap_or(n))));
            }
            node = inner;
        }
        (scope, node)
    }
}

pub fn parse(text: &str) -> Result<Tree, Limit> {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_cpp::LANGUAGE.into()).expect("the grammar matches the parser");
    let mut reports = 0;
    let mut progress = |state: &ParseState| {
        reports += 1;
        let allowed = 100 + state.current_byte_offset() / BYTES_PER_REPORT;
        if reports > allowed { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let options = ParseOptions::new().progress_callback(&mut progress);
    let mut read = |at: usize, _| text.as_bytes().get(at..).unwrap_or_default();
    let tree = parser.parse_with_options(&mut read, None, Some(options)).ok_or(Limit::Effort)?;
    let mut pending = vec![(tree.root_node(), 0)];
    while let Some((node, depth)) = pending.pop() {
        if depth > MAX_DEPTH {
            return Err(Limit::Depth);
        }
        if depth + node.descendant_count() > MAX_DEPTH {
            pending.extend(children(node).into_iter().map(|child| (child, depth + 1)));
        }
    }
    Ok(tree)
}

pub fn line_of(node: Node) -> u32 {
    node.start_position().row as u32 + 1
}

/// The children other than punctuation and keywords.
pub fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).collect()
}

pub fn declarators(node: Node) -> Vec<Node> {
    node.children_by_field_name("declarator", &mut node.walk()).collect()
}

/// A node and everything under it, in source order.
pub fn descendants(node: Node) -> impl Iterator<Item = Node> {
    let mut cursor = Some(node.walk());
    std::iter::from_fn(move || {
        let walk = cursor.as_mut()?;
        let node = walk.node();
        if !walk.goto_first_child() {
            while !walk.goto_next_sibling() {
                if !walk.goto_parent() {
                    cursor = None;
                    break;
                }
            }
        }
        Some(node)
    })
}

/// What a declarator such as `*name[3] = value` or `name(int)` says.
#[derive(Default)]
pub struct Declared<'t> {
    pub name: Option<Node<'t>>,
    /// Pointers and array dimensions.
    pub indirection: usize,
    /// Present for a function, and for `Type name(argument)`, which the parser cannot tell from one.
    pub parameters: Option<Node<'t>>,
    pub dimensions: Vec<Node<'t>>,
    pub value: Option<Node<'t>>,
}

pub fn declared<'t>(declarator: Option<Node<'t>>) -> Declared<'t> {
    let mut found = Declared::default();
    let mut next = declarator;
    while let Some(node) = next {
        match node.kind().trim_start_matches("abstract_") {
            "init_declarator" => found.value = node.child_by_field_name("value"),
            "function_declarator" => found.parameters = node.child_by_field_name("parameters"),
            "pointer_declarator" => {
                found.indirection += 1;
                found.parameters = None;
                found.dimensions.clear();
            }
            "array_declarator" => {
                found.indirection += 1;
                found.dimensions.extend(node.child_by_field_name("size"));
            }
            "reference_declarator"
            | "parenthesized_declarator"
            | "attributed_declarator"
            | "variadic_declarator" => {
                next = node.named_child(0);
                continue;
            }
            _ => {
                found.name = Some(node);
                break;
            }
        }
        next = node.child_by_field_name("declarator");
    }
    found
}
