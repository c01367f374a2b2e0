//! Finds functions that lead back to themselves, and reports those that search.

use rustc_hash::FxHashSet;

use super::habits::Habits;
use crate::results::Finding;
use crate::rules::code::{Call, Certainty, Item, Program, cycles, line_of};
use crate::rules::report::{broken, doubtful, quoted};
use crate::text;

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
        let mut habits = Habits::default();
        self.functions().for_each(|function| habits.study(function, self.calls(function)));
        let certainty = habits.is_search()?.min(self.certainty);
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
}
