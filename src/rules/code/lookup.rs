//! Decides which definitions a name or a call can mean.

use super::{Certainty, Kind, Program, Type};

/// How many classes of one family are searched for a member.
const MAX_ANCESTORS: usize = 16;

impl<'t> Program<'t> {
    /// Every item with this name, or none once the budget is spent.
    pub(super) fn candidates(&mut self, name: &str) -> Vec<usize> {
        if self.budget.spend(self.named(name).len()).is_err() {
            self.budget.0 = 0;
            return Vec::new();
        }
        self.named(name).to_vec()
    }

    /// The members called `name` of the class, or else of its nearest base that has any.
    pub(super) fn members(&mut self, class: &'t str, name: &str) -> Vec<usize> {
        let candidates = self.candidates(name);
        let of_class = |class| {
            let found = candidates.iter().copied().filter(|&id| self.items[id].scope == Some(class));
            Some(found.collect::<Vec<_>>()).filter(|found| !found.is_empty())
        };
        self.ancestry(class).into_iter().find_map(of_class).unwrap_or_default()
    }

    /// The methods called `name` of classes derived from `class`.
    pub(super) fn overriders(&mut self, class: &'t str, name: &str) -> Vec<usize> {
        let mut found = self.candidates(name);
        found.retain(|&id| self.items[id].scope.is_some_and(|own| self.ancestry(own)[1..].contains(&class)));
        found
    }

    fn ancestry(&self, class: &'t str) -> Vec<&'t str> {
        let (mut family, mut next) = (vec![class], 0);
        while let Some(member) = family.get(next) {
            let bases = self.classes.get(member).map_or(&[][..], Vec::as_slice);
            family.extend(bases.iter().take(MAX_ANCESTORS - family.len()));
            next += 1;
        }
        family
    }

    /// What `qualifier::name`, or a bare `name`, means inside the item `from`.
    pub(super) fn lookup(&mut self, from: usize, qualifier: Option<&'t str>, name: &str) -> Vec<usize> {
        let qualifier = qualifier.map(|scope| self.aliases.get(scope).map_or(scope, |target| target.name));
        if let Some(scope) = qualifier.or(self.items[from].scope) {
            let mut members = self.members(scope, name);
            // Inside a class, its own name means the class and not a constructor.
            members.retain(|&id| self.items[id].scope != Some(name));
            if !members.is_empty() || qualifier == Some("std") {
                return members;
            }
        }
        let mut found = self.candidates(name);
        found.retain(|&id| {
            let item = &self.items[id];
            matches!(item.kind, Kind::Class | Kind::Alias) || self.class_of(item).is_none()
        });
        found
    }

    /// The functions among `candidates` that a call with these arguments can mean.
    pub(super) fn overloads(
        &self,
        from: usize,
        candidates: &[usize],
        arguments: &[Option<Type<'t>>],
    ) -> (Vec<usize>, Certainty) {
        let mismatches = |id: usize| {
            let item = &self.items[id];
            let Kind::Function { parameters, fewest, most } = &item.kind else { return None };
            let prototype = self.fewest_arguments.get(&(item.name.clone(), parameters.len()));
            let fewest = prototype.map_or(*fewest, |allowed| *allowed.min(fewest));
            let pairs = parameters.iter().zip(arguments).filter_map(|(wanted, given)| wanted.zip(*given));
            (fewest..=*most).contains(&arguments.len()).then(|| pairs.filter(|(a, b)| a != b).count())
        };
        let viable: Vec<_> = candidates.iter().filter_map(|&id| Some((id, mismatches(id)?))).collect();
        let mut best: Vec<_> = viable.iter().filter(|(_, count)| *count == 0).map(|(id, _)| *id).collect();
        if best.is_empty() {
            best = viable.iter().map(|(id, _)| *id).collect();
        }
        // Two files can each have their own `static` function of one name.
        let is_near = |id: &usize| std::ptr::eq(self.items[*id].unit, self.items[from].unit);
        let is_static = |id: &usize| self.items[*id].unit.text(self.items[*id].node).starts_with("static ");
        if best.iter().any(is_near) {
            best.retain(|id| is_near(id) || !is_static(id));
        }
        let certainty = Certainty::unless(best.len() > 1);
        (best, certainty)
    }
}
