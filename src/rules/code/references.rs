//! Records what the names, calls and operators in a body refer to.

use tree_sitter::Node;

use super::body::Body;
use super::declare::{first_template_argument, spelling};
use super::{Call, Certainty, Kind, LibraryName, Type, children, line_of};

impl<'t> Body<'_, 't> {
    /// A name that is not being called.
    pub(super) fn name(&mut self, node: Node<'t>) -> Option<Type<'t>> {
        let (found, type_) = self.resolve(node);
        // A function that is passed somewhere may be called from there.
        let functions = found.into_iter().filter(|&id| self.program.items[id].is_function()).collect();
        self.add_calls(node, (functions, Certainty::Possible));
        type_
    }

    /// The items that a name means, and its type. Records the use of all but functions.
    fn resolve(&mut self, node: Node<'t>) -> (Vec<usize>, Option<Type<'t>>) {
        let (scope, last) = self.unit.split_name(node);
        let name = self.unit.text(last);
        let mut has_template_arguments = false;
        let mut part = node;
        while let Some(inner) = part.child_by_field_name("name") {
            if let Some(outer) = part.child_by_field_name("scope") {
                let outer_scope =
                    (part != node).then_some("std").filter(|_| self.unit.text(node).starts_with("std"));
                self.qualifier(outer, outer_scope);
            }
            has_template_arguments = part.child_by_field_name("arguments").is_some();
            self.field(part, "arguments");
            part = inner;
        }
        if let Some(local) = self.local(name).filter(|_| scope.is_none()) {
            self.use_type(local.type_);
            return (Vec::from_iter(local.lambda), local.type_);
        }
        let mut found = self.program.lookup(self.current, scope, &spelling(self.unit, last));
        found.retain(|&id| {
            !(has_template_arguments && matches!(self.program.items[id].kind, Kind::Variable { .. }))
        });
        if found.is_empty() {
            self.library_name(last, scope, name, has_template_arguments);
            if scope != Some("std") {
                // It may also be a member of an enclosing class, or of a template parameter.
                let members = self.program.candidates(name);
                self.item().needs.extend(members.into_iter().map(|id| (id, Certainty::Possible)));
            }
        }
        let type_ = self.need(&found);
        (found, type_)
    }

    /// The class in `Class::member`.
    fn qualifier(&mut self, node: Node<'t>, scope: Option<&'t str>) {
        let name = self.unit.text(node.child_by_field_name("name").unwrap_or(node));
        let mut found = self.program.lookup(self.current, scope, name);
        found.retain(|&id| matches!(self.program.items[id].kind, Kind::Class | Kind::Alias));
        if found.is_empty() {
            self.library_name(node, scope, name, node.kind() == "template_type");
        }
        self.need(&found);
        self.field(node, "arguments");
    }

    /// Records the use of whatever is not a function, and gives the type of the first.
    fn need(&mut self, items: &[usize]) -> Option<Type<'t>> {
        let data: Vec<_> =
            items.iter().copied().filter(|&id| !self.program.items[id].is_function()).collect();
        let is_struct_typedef = |id: usize| matches!(self.program.items[id].kind, Kind::Alias | Kind::Class);
        let certainty = Certainty::unless(data.len() > 1 && !data.iter().all(|&id| is_struct_typedef(id)));
        self.item().needs.extend(data.iter().map(|&id| (id, certainty)));
        let type_ = self.program.items[*data.first()?].type_;
        self.use_type(type_);
        type_
    }

    fn use_type(&mut self, type_: Option<Type<'t>>) {
        let class = type_.map(|type_| type_.name).filter(|name| self.program.is_class(name));
        self.item().classes_used.extend(class);
    }

    pub(super) fn library_name(
        &mut self,
        node: Node,
        scope: Option<&'t str>,
        name: &'t str,
        has_template_arguments: bool,
    ) {
        let scope = scope.filter(|scope| !scope.is_empty());
        self.item().library_names.push(LibraryName {
            scope,
            name,
            has_template_arguments,
            line: line_of(node),
        });
    }

    pub(super) fn member(&mut self, node: Node<'t>) -> Option<Type<'t>> {
        let class = self.field(node, "argument")?.name;
        let members = self.program.members(class, self.unit.text(node.child_by_field_name("field")?));
        self.program.items[*members.first()?].type_
    }

    pub(super) fn call(&mut self, node: Node<'t>) -> Option<Type<'t>> {
        let callee = node.child_by_field_name("function")?;
        let given = node.child_by_field_name("arguments").map(children).unwrap_or_default();
        // `self(self, …)` is how a lambda without a type calls itself.
        let passes_itself =
            given.first().is_some_and(|first| self.unit.text(*first) == self.unit.text(callee));
        let skipped = usize::from(passes_itself);
        let mut arguments = vec![None; skipped];
        arguments.extend(given[skipped..].iter().map(|argument| self.visit(*argument)));

        let (mut candidates, mut certainty, mut object) = (Vec::new(), Certainty::Certain, None);
        match callee.kind() {
            "field_expression" => (candidates, certainty) = self.methods(callee)?,
            "identifier" | "qualified_identifier" | "template_function" => {
                (candidates, object) = self.resolve(callee)
            }
            _ => object = self.visit(callee),
        }
        if candidates.iter().any(|&id| matches!(self.program.items[id].kind, Kind::Class | Kind::Alias)) {
            return object;
        } else if let Some(object) = object.filter(|object| self.program.is_class(object.name)) {
            candidates = self.program.members(object.name, "operator()");
        } else if candidates.is_empty() && passes_itself && self.item().node.kind() == "lambda_expression" {
            candidates.push(self.current);
        }
        let (targets, choice) = self.program.overloads(self.current, &candidates, &arguments);
        if targets.is_empty() {
            self.item().needs.extend(candidates.iter().map(|&id| (id, Certainty::Possible)));
        }
        let returned = targets.first().and_then(|&id| self.program.items[id].type_);
        self.add_calls(node, (targets, choice.min(certainty)));
        let name = self.unit.split_name(callee).1;
        if matches!(self.unit.text(name), "make_unique" | "make_shared") {
            let made = self.program.type_in(self.unit, first_template_argument(name)?)?;
            return Some(Type { indirection: made.indirection + 1, ..made });
        }
        returned.filter(|_| certainty == Certainty::Certain)
    }

    /// The methods that `object.name` can mean.
    fn methods(&mut self, callee: Node<'t>) -> Option<(Vec<usize>, Certainty)> {
        let object = self.field(callee, "argument");
        let (scope, last) = self.unit.split_name(callee.child_by_field_name("field")?);
        let name = spelling(self.unit, last);
        let class = scope.or(object.map(|object| object.name));
        if let Some(class) = class.filter(|class| self.program.is_class(class)) {
            let mut found = self.program.members(class, &name);
            found.extend(self.program.overriders(class, &name).into_iter().filter(|_| scope.is_none()));
            if !found.is_empty() {
                return Some((found, Certainty::Certain));
            }
        }
        let mut found = self.program.candidates(&name);
        found.retain(|&id| self.program.class_of(&self.program.items[id]).is_some());
        if class.is_none() {
            return Some((found, Certainty::Possible));
        }
        // A library type has its own methods, but a template parameter, iterator or wrapper can lead here.
        self.item().needs.extend(found.into_iter().map(|id| (id, Certainty::Possible)));
        None
    }

    /// Follows `in >> maze` into the program's own operator.
    pub(super) fn operator(&mut self, node: Node<'t>) {
        let operands = [self.field(node, "left"), self.field(node, "right")];
        let Some(sign) = node.child_by_field_name("operator") else { return };
        let mut found = self.program.candidates(&format!("operator{}", sign.kind()));
        found.retain(|&id| {
            let owner = self.program.owner(&self.program.items[id]);
            operands.iter().flatten().any(|operand| operand.indirection == 0 && Some(operand.name) == owner)
        });
        let certainty = Certainty::unless(found.len() > 1);
        self.item().needs.extend(found.into_iter().map(|id| (id, certainty)));
    }

    fn add_calls(&mut self, node: Node<'t>, (targets, certainty): (Vec<usize>, Certainty)) {
        let certainty = certainty.min(self.unit.certainty(line_of(node)));
        self.item().calls.extend(targets.into_iter().map(|target| Call { target, certainty, node }));
    }
}
