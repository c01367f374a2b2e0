//! Library names that the handout rules out.

use std::cmp::Reverse;

use super::code::{Certainty, LibraryName, Program};
use super::report::{broken, doubtful, quoted};
use crate::config::rules::Name;
use crate::results::Finding;
use crate::text;

/// One finding for each forbidden name, at its first use.
pub fn check(names: &[Name], program: &Program) -> Vec<Finding> {
    names.iter().filter_map(|name| first_use(name, program)).collect()
}

fn first_use(name: &Name, program: &Program) -> Option<Finding> {
    let mut uses = Vec::new();
    for (item, reached) in program.live_items() {
        for used in item.library_names.iter().filter(|used| is_meant(name, used, program)) {
            let could_be_own = used.scope.is_none() && program.is_unclear(used.name);
            let doubt = could_be_own || program.is_in_provided_macro(used.name);
            let certainty = reached.min(item.unit.certainty(used.line)).min(Certainty::unless(doubt));
            uses.extend(program.locate(item, used.line).map(|location| (Reverse(certainty), location)));
        }
    }
    uses.sort_unstable();
    uses.dedup();
    let (Reverse(certainty), location) = uses.first()?.clone();
    let name = quoted(name.as_str());
    let finding = match (certainty, uses.iter().filter(|(Reverse(other), _)| *other == certainty).count() - 1)
    {
        (Certainty::Possible, _) => {
            doubtful("forbidden", format!("This line may use {name}, which the assignment does not allow."))
        }
        (_, 0) => {
            broken("forbidden", format!("The program uses {name}, which the assignment does not allow."))
        }
        (_, more) => {
            let more = text::count(more, "other");
            broken(
                "forbidden",
                format!("This line and {more} use {name}, which the assignment does not allow."),
            )
        }
    };
    Some(finding.at(location))
}

fn is_meant(name: &Name, used: &LibraryName, program: &Program) -> bool {
    let (scope, last) = name.parts();
    used.name == last
        && match used.scope {
            Some(written) => written == scope.unwrap_or("std"),
            // What compiles without being declared anywhere in the program comes from a library.
            None => used.has_template_arguments || !program.own_names.contains(last),
        }
}
