//! Walks one definition, tracking local variables and the types of expressions.

use rustc_hash::FxHashMap;
use tree_sitter::Node;

use super::constant::{self, Value};
use super::declare::{Place, first_template_argument, is_constant, value_of};
use super::syntax::{Declared, declarators};
use super::{Array, Item, Kind, Program, Type, Unit, children, declared, line_of};

/// Records what the item calls, needs and uses.
pub fn read(program: &mut Program, id: usize) {
    let Item { unit, node, .. } = program.items[id];
    let mut body = Body { program, unit, current: id, locals: FxHashMap::default(), declared: Vec::new() };
    match body.program.items[id].kind {
        // A lambda was read with the function around it.
        Kind::Function { .. } if node.kind() == "lambda_expression" => {}
        Kind::Function { .. } => body.function(node),
        Kind::Variable { declarator, .. } => {
            body.field(node, "type");
            body.field(node, "default_value");
            body.variable(node, declarator);
        }
        Kind::Class => {
            let bases = children(node).into_iter().filter(|child| child.kind() == "base_class_clause");
            bases.for_each(|clause| body.each_child(clause));
        }
        Kind::Alias => drop(body.field(node, "type")),
    }
}

pub(super) struct Body<'p, 't> {
    pub program: &'p mut Program<'t>,
    pub unit: &'t Unit,
    /// The item that findings belong to.
    pub current: usize,
    /// The variables of each name, innermost last.
    locals: FxHashMap<&'t str, Vec<Local<'t>>>,
    /// Their names in order of declaration, for leaving a scope.
    declared: Vec<&'t str>,
}

#[derive(Clone, Copy)]
pub(super) struct Local<'t> {
    pub type_: Option<Type<'t>>,
    value: Value,
    pub lambda: Option<usize>,
}

impl<'t> Body<'_, 't> {
    /// Reads any node, and gives its type if it is an expression whose type is plain to see.
    pub(super) fn visit(&mut self, node: Node<'t>) -> Option<Type<'t>> {
        let simple = |name| Some(Type { name, indirection: 0 });
        match node.kind() {
            "identifier"
            | "type_identifier"
            | "qualified_identifier"
            | "template_type"
            | "template_function" => {
                return self.name(node);
            }
            "call_expression" => return self.call(node),
            "field_expression" => return self.member(node),
            "binary_expression" => self.operator(node),
            "assignment_expression" => self.assignment(node),
            "this" => return Some(Type { name: self.program.items[self.current].scope?, indirection: 1 }),
            "number_literal" if self.unit.text(node).bytes().all(|byte| byte.is_ascii_digit()) => {
                return simple("int");
            }
            "char_literal" => return simple("char"),
            "true" | "false" => return simple("bool"),
            "parenthesized_expression" => return self.visit(node.named_child(0)?),
            "pointer_expression" | "subscript_expression" => {
                let type_ = self.field(node, "argument");
                self.field(node, "indices");
                let change = if self.unit.text(node).starts_with('&') { 1 } else { -1 };
                return Some(Type { indirection: type_?.indirection.checked_add_signed(change)?, ..type_? });
            }
            "new_expression" => {
                self.each_child(node);
                return self.program.type_of(
                    self.unit,
                    node,
                    &Declared { indirection: 1, ..Declared::default() },
                );
            }
            "declaration" | "parameter_declaration" | "optional_parameter_declaration" => {
                self.declaration(node)
            }
            "lambda_expression" => self.function(node),
            "for_range_loop" => self.scoped(|body| {
                body.field(node, "right");
                body.declaration(node);
                body.field(node, "body");
            }),
            "compound_statement" | "for_statement" | "if_statement" | "while_statement" | "catch_clause" => {
                self.scoped(|body| body.each_child(node));
            }
            "class_specifier" | "struct_specifier" | "union_specifier" | "enum_specifier"
                if node.child_by_field_name("body").is_some() =>
            {
                self.local_type(node);
            }
            "type_definition" | "alias_declaration" => self.local_type(node),
            "goto_statement" => self.library_name(node, None, "goto", false),
            "using_declaration" => {}
            _ => self.each_child(node),
        }
        None
    }

    fn each_child(&mut self, node: Node<'t>) {
        for child in children(node) {
            self.visit(child);
        }
    }

    pub(super) fn field(&mut self, node: Node<'t>, name: &str) -> Option<Type<'t>> {
        self.visit(node.child_by_field_name(name)?)
    }

    pub(super) fn item(&mut self) -> &mut Item<'t> {
        &mut self.program.items[self.current]
    }

    fn scoped(&mut self, read: impl FnOnce(&mut Self)) {
        let outer = self.declared.len();
        read(self);
        for name in self.declared.drain(outer..) {
            self.locals.entry(name).or_default().pop();
        }
    }

    pub(super) fn local(&self, name: &str) -> Option<Local<'t>> {
        self.locals.get(name)?.last().copied()
    }

    fn bind(&mut self, name: &'t str, local: Local<'t>) {
        self.program.own_names.insert(name.to_owned());
        self.locals.entry(name).or_default().push(local);
        self.declared.push(name);
    }

    fn function(&mut self, node: Node<'t>) {
        self.scoped(|body| {
            let declarator = node.child_by_field_name("declarator");
            declared(declarator).parameters.into_iter().for_each(|list| body.each_child(list));
            for child in children(node).into_iter().filter(|child| Some(*child) != declarator) {
                body.visit(child);
            }
        });
    }

    fn local_type(&mut self, node: Node<'t>) {
        // The types of globals and members were declared along with them.
        let Item { certainty, kind: Kind::Function { .. }, .. } = *self.item() else { return };
        self.program.declare(self.unit, node, None, certainty);
    }

    fn declaration(&mut self, node: Node<'t>) {
        let used_before = self.item().classes_used.len();
        let specified = self.field(node, "type");
        let declarators = declarators(node);
        let is_bare = |declarator: &Node| declarator.kind() == "identifier";
        if specified.is_some_and(|type_| self.program.is_class(type_.name)) && declarators.iter().all(is_bare)
        {
            // The class counts as used once the variable is.
            self.item().classes_used.truncate(used_before);
        }
        declarators.into_iter().for_each(|declarator| self.variable(node, declarator));
    }

    fn variable(&mut self, declaration: Node<'t>, declarator: Node<'t>) {
        let parts = declared(Some(declarator));
        let Some(name_node) = parts.name else { return };
        let name = self.unit.text(name_node);
        if let Some(lambda) = parts.value.filter(|value| value.kind() == "lambda_expression") {
            return self.lambda(name_node, lambda);
        }
        // `Type name(a, b)` parses as a prototype, with the arguments as types.
        for parameter in parts.parameters.map(children).unwrap_or_default() {
            self.field(parameter, "type");
        }
        if parts.parameters.is_some()
            && self.program.named(name).iter().any(|&id| self.program.items[id].is_function())
        {
            return;
        }
        let assigned = parts.value.and_then(|value| self.visit(value));
        let type_ = self.program.type_of(self.unit, declaration, &parts).or(assigned);
        let is_table = parts.value.is_some() && is_constant(self.unit, declaration);
        if !declaration.kind().ends_with("parameter_declaration") && !is_table {
            self.array(name_node, declaration, &parts);
        }
        let value = value_of(self.unit, declaration, parts.value, &|name| self.constant(name));
        if name_node.kind() == "structured_binding_declarator" {
            for part in children(name_node) {
                self.bind(self.unit.text(part), Local { type_: None, value, lambda: None });
            }
        } else {
            let is_argument = declaration.kind().ends_with("parameter_declaration");
            self.bind(
                name,
                Local { type_, value: if is_argument { Value::Varying } else { value }, lambda: None },
            );
        }
    }

    fn constant(&self, name: &str) -> Value {
        self.local(name).map_or_else(|| self.program.constant(name), |local| local.value)
    }

    fn array(&mut self, name: Node<'t>, declaration: Node<'t>, parts: &Declared<'t>) {
        let mut sizes: Vec<Value> = (parts.dimensions.iter())
            .map(|size| constant::evaluate(*size, &self.unit.file.text, &|name| self.constant(name)))
            .collect();
        let specifier = declaration.child_by_field_name("type").map(|node| self.unit.split_name(node).1);
        let element =
            specifier.filter(|node| self.unit.text(*node) == "array").and_then(first_template_argument);
        // A named length of `std::array` parses as a type.
        sizes.extend(element.and_then(|node| node.next_named_sibling()).map(|size| match size.kind() {
            "type_descriptor" => self.constant(self.unit.text(size)),
            _ => constant::evaluate(size, &self.unit.file.text, &|name| self.constant(name)),
        }));
        if sizes.is_empty() {
            return;
        }
        let elements = sizes.iter().try_fold(1u64, |product, size| match size {
            Value::Known(size) => Some(product.saturating_mul(size.unsigned_abs())),
            Value::Unknown => Some(product),
            Value::Varying => None,
        });
        let array = Array { name: self.unit.text(name), elements, line: line_of(name) };
        self.item().arrays.push(array);
    }

    /// A named lambda is a function of its own, since it can call itself.
    fn lambda(&mut self, name: Node<'t>, node: Node<'t>) {
        let outer = self.current;
        let place = Place { unit: self.unit, scope: self.item().scope, certainty: self.item().certainty };
        let signature = declared(node.child_by_field_name("declarator"));
        let id = self.program.add_function(place, node, name, &signature);
        self.bind(self.unit.text(name), Local { type_: None, value: Value::Varying, lambda: Some(id) });
        self.current = id;
        self.function(node);
        self.current = outer;
    }

    fn assignment(&mut self, node: Node<'t>) {
        match (node.child_by_field_name("left"), node.child_by_field_name("right")) {
            (Some(name), Some(value))
                if value.kind() == "lambda_expression" && self.local(self.unit.text(name)).is_some() =>
            {
                self.lambda(name, value);
            }
            _ => self.each_child(node),
        }
    }
}
