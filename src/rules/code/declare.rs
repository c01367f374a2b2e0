//! Lists a file's definitions, so that bodies can refer to any of them.

use tree_sitter::Node;

use super::constant::{self, Value};
use super::syntax::{Declared, declarators};
use super::{Certainty, Item, Kind, Program, Type, Unit, children, declared, line_of};

/// Where a definition stands.
#[derive(Clone, Copy)]
pub struct Place<'t> {
    pub unit: &'t Unit,
    pub scope: Option<&'t str>,
    pub certainty: Certainty,
}

impl<'t> Program<'t> {
    pub(super) fn declare(
        &mut self,
        unit: &'t Unit,
        node: Node<'t>,
        scope: Option<&'t str>,
        certainty: Certainty,
    ) {
        let place = Place { unit, scope, certainty };
        let name = node.child_by_field_name("name").map(|name| unit.text(unit.split_name(name).1));
        match node.kind() {
            "function_definition" => {
                let signature = declared(node.child_by_field_name("declarator"));
                if let Some(name) = signature.name {
                    self.add_function(place, node, name, &signature);
                }
            }
            "declaration" | "field_declaration" | "type_definition" => self.declare_each(place, node),
            "alias_declaration" => {
                let target = node.child_by_field_name("type").and_then(|type_| self.type_in(unit, type_));
                self.add_alias(place, node, name.unwrap_or_default(), target);
            }
            "class_specifier" | "struct_specifier" | "union_specifier" => self.add_class(place, node, name),
            "enum_specifier" => self.add_enumerators(place, node, name),
            kind => {
                let scope = match kind {
                    "namespace_definition" => name.or(scope),
                    "friend_declaration" => None,
                    _ => scope,
                };
                if kind.ends_with("type_parameter_declaration") {
                    self.own_names.extend(children(node).first().map(|name| unit.text(*name).to_owned()));
                }
                let certainty = certainty.min(Certainty::unless(node.is_error()));
                children(node).into_iter().for_each(|child| self.declare(unit, child, scope, certainty));
            }
        }
    }

    fn declare_each(&mut self, place: Place<'t>, node: Node<'t>) {
        let unit = place.unit;
        let declarators = declarators(node);
        if let Some(specifier) = node.child_by_field_name("type") {
            // `typedef struct { … } Name;` names the struct.
            let is_unnamed =
                specifier.kind() == "struct_specifier" && specifier.child_by_field_name("name").is_none();
            match declared(declarators.first().copied()).name.filter(|_| is_unnamed) {
                Some(name) => self.add_class(place, specifier, Some(unit.text(name))),
                None => self.declare(unit, specifier, place.scope, place.certainty),
            }
        }
        for declarator in declarators {
            let parts = declared(Some(declarator));
            let Some(name) = parts.name else { continue };
            let type_ = self.type_of(unit, node, &parts);
            if node.kind() == "type_definition" {
                self.add_alias(place, node, unit.text(name), type_);
            } else if self.is_prototype(unit, &parts) {
                let name = spelling(unit, unit.split_name(name).1);
                let (parameters, fewest, _) = self.parameters(unit, parts.parameters);
                let known = self.fewest_arguments.entry((name.clone(), parameters.len())).or_insert(fewest);
                *known = fewest.min(*known);
                self.own_names.insert(name);
            } else {
                let initializer = parts.value.or(node.child_by_field_name("default_value"));
                let value = value_of(unit, node, initializer, &|name| self.constant(name));
                let (scope, name) = unit.split_name(name);
                let place = Place { scope: scope.or(place.scope), ..place };
                self.add(
                    place,
                    node,
                    unit.text(name).to_owned(),
                    Kind::Variable { declarator, value },
                    type_,
                );
            }
        }
    }

    /// `Type name(x)` declares a variable when `x` is one.
    fn is_prototype(&self, unit: &Unit, parts: &Declared) -> bool {
        let is_variable = |id: &usize| matches!(self.items[*id].kind, Kind::Variable { .. });
        parts.parameters.is_some_and(|list| {
            !list
                .named_child(0)
                .is_some_and(|first| self.named(unit.text(first)).first().is_some_and(is_variable))
        })
    }

    pub(super) fn add_function(
        &mut self,
        place: Place<'t>,
        node: Node<'t>,
        name: Node<'t>,
        signature: &Declared<'t>,
    ) -> usize {
        let unit = place.unit;
        let (scope, name) = unit.split_name(name);
        let (parameters, fewest, most) = self.parameters(unit, signature.parameters);
        let returned = self.type_of(unit, node, signature);
        let place = Place { scope: scope.or(place.scope), ..place };
        self.add(place, node, spelling(unit, name), Kind::Function { parameters, fewest, most }, returned)
    }

    /// The parameters' types, and the fewest and most arguments that they take.
    fn parameters(&self, unit: &'t Unit, list: Option<Node<'t>>) -> (Vec<Option<Type<'t>>>, usize, usize) {
        let mut nodes = list.map(children).unwrap_or_default();
        nodes.retain(|node| unit.text(*node) != "void");
        let fewest = nodes.iter().filter(|node| node.kind() == "parameter_declaration").count();
        let most =
            if list.is_some_and(|list| unit.text(list).contains("...")) { usize::MAX } else { nodes.len() };
        (nodes.iter().map(|node| self.type_in(unit, *node)).collect(), fewest, most)
    }

    fn add_class(&mut self, place: Place<'t>, node: Node<'t>, name: Option<&'t str>) {
        let unit = place.unit;
        self.own_names.extend(name.map(str::to_owned));
        let Some(body) = node.child_by_field_name("body") else { return };
        if let Some(name) = name {
            let clauses = children(node).into_iter().filter(|child| child.kind() == "base_class_clause");
            let bases = clauses.flat_map(children).filter(|base| base.kind() != "access_specifier");
            self.classes
                .entry(name)
                .or_default()
                .extend(bases.map(|base| unit.text(unit.split_name(base).1)));
            self.add(place, node, name.to_owned(), Kind::Class, Some(Type { name, indirection: 0 }));
        }
        self.declare(unit, body, name.or(place.scope), place.certainty);
    }

    fn add_enumerators(&mut self, place: Place<'t>, node: Node<'t>, name: Option<&'t str>) {
        let unit = place.unit;
        self.own_names.extend(name.map(str::to_owned));
        for enumerator in node.child_by_field_name("body").map(children).unwrap_or_default() {
            let Some(name) = enumerator.child_by_field_name("name") else { continue };
            let value = enumerator.child_by_field_name("value").map_or(Value::Unknown, |value| {
                constant::evaluate(value, &unit.file.text, &|name| self.constant(name))
            });
            let kind = Kind::Variable { declarator: name, value };
            self.add(place, enumerator, unit.text(name).to_owned(), kind, None);
        }
    }

    fn add_alias(&mut self, place: Place<'t>, node: Node<'t>, name: &'t str, target: Option<Type<'t>>) {
        self.aliases.extend(target.map(|target| (name, target)));
        self.add(place, node, name.to_owned(), Kind::Alias, target);
    }

    fn add(
        &mut self,
        place: Place<'t>,
        node: Node<'t>,
        name: String,
        kind: Kind<'t>,
        type_: Option<Type<'t>>,
    ) -> usize {
        let id = self.items.len();
        self.by_name.entry(name.clone()).or_default().push(id);
        self.own_names.insert(name.clone());
        let parsed = Certainty::unless(node.has_error());
        self.items.push(Item {
            kind,
            name,
            scope: place.scope,
            unit: place.unit,
            node,
            type_,
            certainty: place.certainty.min(parsed).min(place.unit.certainty(line_of(node))),
            reached: None,
            calls: Vec::new(),
            needs: Vec::new(),
            classes_used: Vec::new(),
            library_names: Vec::new(),
            arrays: Vec::new(),
        });
        id
    }

    pub(super) fn constant(&self, name: &str) -> Value {
        match self.named(name).first().map(|&id| &self.items[id].kind) {
            Some(Kind::Variable { value, .. }) => *value,
            _ => Value::Unknown,
        }
    }

    /// The type of a parameter, or of a type as written in a cast or template argument.
    pub(super) fn type_in(&self, unit: &'t Unit, node: Node<'t>) -> Option<Type<'t>> {
        self.type_of(unit, node, &declared(node.child_by_field_name("declarator")))
    }

    /// The type that one declarator of `declaration` has. `auto` gives `None`.
    pub(super) fn type_of(
        &self,
        unit: &'t Unit,
        declaration: Node<'t>,
        parts: &Declared,
    ) -> Option<Type<'t>> {
        let specifier = declaration.child_by_field_name("type")?;
        if matches!(specifier.kind(), "placeholder_type_specifier" | "decltype" | "dependent_type") {
            return None;
        }
        let (scope, last) = unit.split_name(specifier);
        let name = unit.text(last);
        let base = match name {
            "unique_ptr" | "shared_ptr" => {
                let pointee = self.type_in(unit, first_template_argument(last)?)?;
                Type { indirection: pointee.indirection + 1, ..pointee }
            }
            // Not the student's own class of that name.
            _ if scope == Some("std") && self.is_class(name) => Type { name: "std", indirection: 0 },
            _ if self.is_class(name) => Type { name, indirection: 0 },
            _ => self.aliases.get(name).copied().unwrap_or(Type { name, indirection: 0 }),
        };
        Some(Type { indirection: base.indirection + parts.indirection, ..base })
    }
}

/// What a variable is known to hold: only constants hold anything for sure.
pub fn value_of(
    unit: &Unit,
    declaration: Node,
    initializer: Option<Node>,
    named: &dyn Fn(&str) -> Value,
) -> Value {
    match initializer {
        _ if !is_constant(unit, declaration) => Value::Varying,
        Some(initializer) => constant::evaluate(initializer, &unit.file.text, named),
        None => Value::Unknown,
    }
}

pub fn is_constant(unit: &Unit, declaration: Node) -> bool {
    let mut cursor = declaration.walk();
    let mut specifiers = declaration.named_children(&mut cursor).take(4);
    specifiers.any(|node| matches!(unit.text(node), "const" | "constexpr"))
}

/// The `T` in `name<T, …>`.
pub fn first_template_argument(name: Node) -> Option<Node> {
    name.next_named_sibling().filter(|next| next.kind() == "template_argument_list")?.named_child(0)
}

/// A function's name without the optional spaces of `operator ==` or `~ Maze`.
pub fn spelling(unit: &Unit, name: Node) -> String {
    let text = unit.text(name);
    if name.kind() == "operator_cast" { text.to_owned() } else { text.split_whitespace().collect() }
}
