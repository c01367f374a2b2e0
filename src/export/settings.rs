//! The `grade.toml` of an exported assignment.

use anyhow::Context;
use toml::{Table, Value};

use crate::config::Selected;
use crate::suite::Scope;

/// The keys that are carried over as written. Any other is left behind, or is a path and is written anew.
const KEPT: [&str; 27] = [
    "judge",
    "args",
    "checker-args",
    "checker-time-limit",
    "compare",
    "maze",
    "wrong-format-credit",
    "sources",
    "accept",
    "guess",
    "flags",
    "build",
    "run",
    "time-limit",
    "time-allowance",
    "memory-limit",
    "output-limit",
    "disk-limit",
    "stack-limit",
    "process-limit",
    "thread-limit",
    "build-time-limit",
    "build-memory-limit",
    "diagnose",
    "rules",
    "memory-check",
    "groups",
];
const KEPT_OF_GROUP: [&str; 5] = ["points", "hidden", "requires", "scoring", "time-limit"];
const KEPT_OF_UNCHECKED_GROUP: [&str; 3] = ["points", "hidden", "requires"];

/// The settings of this one assignment, with `paths` in place of its own. Comments are dropped.
pub fn rewrite(assignment: Selected<'_>, scope: Scope, paths: Table) -> anyhow::Result<String> {
    let course: Table = assignment.course.document.parse()?;
    let written = course.get("assignments").and_then(|all| all.get(assignment.name)?.as_table());
    let mut settings = only(written.context("write each assignment as a table with named keys")?, &KEPT);
    for (name, group) in settings.get_mut("groups").and_then(Value::as_table_mut).into_iter().flatten() {
        let is_checked = scope == Scope::All || !assignment.settings.groups[name].hidden;
        let kept = if is_checked { &KEPT_OF_GROUP[..] } else { &KEPT_OF_UNCHECKED_GROUP };
        *group = only(group.as_table().context("write each group as a table with named keys")?, kept).into();
    }
    settings.extend(paths);
    let assignments = Table::from_iter([(assignment.name.to_owned(), settings.into())]);
    Ok(toml::to_string(&Table::from_iter([("assignments".to_owned(), assignments.into())]))?)
}

fn only(table: &Table, keys: &[&str]) -> Table {
    table.clone().into_iter().filter(|(key, _)| keys.contains(&key.as_str())).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::config::{Assignment, Group};

    fn keys_not_kept<T: schemars::JsonSchema>(kept: &[&str]) -> BTreeSet<String> {
        let schema = schemars::schema_for!(T);
        let keys = schema.as_value()["properties"].as_object().unwrap().keys();
        keys.filter(|key| !kept.contains(&key.as_str())).cloned().collect()
    }

    /// A new key that can change a verdict must be kept, or exports would grade differently.
    #[test]
    fn every_setting_is_kept_or_left_out_on_purpose() {
        let paths = ["cases", "reference-outputs", "checker", "provided", "driver"];
        let private = ["submissions", "late", "adjustments", "repairs", "samples"];
        let expected: BTreeSet<String> = paths.into_iter().chain(private).map(String::from).collect();
        assert_eq!(keys_not_kept::<Assignment>(&KEPT), expected);
        assert_eq!(keys_not_kept::<Group>(&KEPT_OF_GROUP), BTreeSet::from(["generate".to_owned()]));
    }
}
