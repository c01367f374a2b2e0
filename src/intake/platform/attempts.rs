//! Chooses among the attempts of a student, on platforms that keep them all.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::DateTime;

use crate::intake::entry::Entry;
use crate::intake::names;
use crate::intake::tree::Item;
use crate::results::{Finding, Platform, Student};
use crate::text;

/// The parts of each attempt, by the platform's local time.
pub type Attempts = BTreeMap<DateTime, Vec<Item>>;

/// The entry for the latest attempt that could hold a program. A report sent afterwards is not one.
pub fn latest(platform: Platform, id: &str, student: Student, attempts: &Attempts) -> Option<Entry> {
    let last = attempts.last_key_value()?;
    let could_run = |parts: &[Item]| file_names(parts).iter().any(|name| !names::is_document(name));
    let (time, parts) = attempts.iter().rfind(|(_, parts)| could_run(parts)).unwrap_or(last);
    let mut entry = super::entry(platform, id, student, parts.clone());
    entry.handin.submitted_at = Some(time.to_string());
    if attempts.len() == 1 {
        return Some(entry);
    }

    let (when, count) = (time.strftime("%Y-%m-%d %H:%M"), attempts.len());
    let graded = file_names(parts);
    let earlier = attempts.range(..time).flat_map(|(_, parts)| file_names(parts));
    let is_source = |name: &String| names::is_program(name) || names::is_header(name);
    let missing: BTreeSet<String> =
        earlier.filter(|name| is_source(name) && !graded.contains(name)).collect();
    let has_archive = graded.iter().any(|name| names::archive_stem(name).is_some());
    let note = |doubt: &str| {
        Finding::note("attempt", format!("Of {count} attempts, that of {when} was graded{doubt}."))
    };
    entry.findings.push(if time != last.0 {
        note("; the later ones hold no program").for_review()
    } else if !missing.is_empty() && !has_archive {
        note(&format!("; only earlier ones hold {}", text::snippet(text::list(&missing), 200))).for_review()
    } else {
        note(": it is the latest")
    });
    Some(entry)
}

fn file_names(parts: &[Item]) -> BTreeSet<String> {
    // A part that cannot be listed stands for itself, so that loading it reports the fault.
    let paths = parts.iter().flat_map(|part| match part.members(&[]) {
        Ok(members) => members.into_iter().map(|member| member.path).collect(),
        Err(_) => vec![".".to_owned()],
    });
    let file_names = paths.map(|path| names::split(&path).1.to_owned());
    file_names.filter(|name| !name.is_empty() && !crate::intake::clutter::is_system_file(name)).collect()
}
