//! Ids that are unique and safe as file names on every system.
//!
//! An id depends only on its own entry, unless another entry wants the same one. Then both change,
//! so that an adjustment written for the old id is an error instead of reaching the wrong person.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::entry::Entry;
use crate::text;

const MAX_BYTES: usize = 100;

pub fn assign(entries: &mut [Entry]) {
    for entry in entries.iter_mut() {
        entry.id = safe(&entry.id);
    }
    rename_clashes(entries, |entry, _| safe(&entry.longer_id));
    rename_clashes(entries, |entry, _| tagged(&entry.id, &entry.longer_id));
    while rename_clashes(entries, |entry, position| format!("{}-{position}", entry.id)) {}
    entries.sort_by(|a, b| a.id.cmp(&b.id));
}

/// Renames every entry whose id a case-blind disk could not tell from another's, and says if there were any.
fn rename_clashes(entries: &mut [Entry], rename: impl Fn(&Entry, usize) -> String) -> bool {
    let mut users: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, entry) in entries.iter().enumerate() {
        users.entry(entry.id.to_uppercase().to_lowercase()).or_default().push(index);
    }
    users.retain(|_, indexes| indexes.len() > 1);
    for (position, &index) in users.values().flat_map(|indexes| (1..).zip(indexes)) {
        entries[index].id = rename(&entries[index], position);
    }
    !users.is_empty()
}

fn safe(wish: &str) -> String {
    let wish: String = wish.nfc().collect();
    let is_unsafe = |character: char| {
        let alone = character.to_string();
        "<>:\"/\\|?*".contains(character) || text::visible(&alone) != alone
    };
    let mut id = wish.replace(is_unsafe, "_");
    id.truncate(id.floor_char_boundary(MAX_BYTES));
    let mut id = id.trim_start_matches(['.', ' ', '-']).trim_end_matches(['.', ' ']).to_owned();
    if id.is_empty() || is_windows_device(&id) {
        id.insert(0, '_');
    }
    if id == wish { id } else { tagged(&id, &wish) }
}

fn tagged(id: &str, original: &str) -> String {
    format!("{id}-{}", &blake3::hash(original.as_bytes()).to_hex()[..6])
}

/// Windows reserves these names with any extension.
fn is_windows_device(id: &str) -> bool {
    let stem = id.split('.').next().unwrap_or_default().trim_end().to_uppercase();
    let port = stem.strip_prefix("COM").or_else(|| stem.strip_prefix("LPT"));
    ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&stem.as_str())
        || port.is_some_and(|number| number.chars().count() == 1 && number.chars().all(char::is_numeric))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::results::Handin;

    #[test]
    fn ordinary_names_are_kept_and_others_are_made_safe() {
        assert_eq!(
            ["Ada Example", "zoe\u{308}", "j.doe", "conrad"].map(safe),
            ["Ada Example", "zoë", "j.doe", "conrad"]
        );
        for (wish, start) in
            [("con", "_con-"), ("Lpt1.x", "_Lpt1.x-"), ("a:b", "a_b-"), ("..", "_-"), ("-rf", "rf-")]
        {
            assert!(safe(wish).starts_with(start), "{wish} became {}", safe(wish));
        }
        assert_ne!(safe("a:b"), safe("a?b"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]
        #[test]
        fn ids_are_distinct_in_any_letter_case(wishes in prop::collection::vec("[aA1/. \n-]{0,3}", 0..30)) {
            let entry = |wish: &String| Entry::new(wish, wish, Handin::default(), Ok(Vec::new()));
            let mut entries: Vec<Entry> = wishes.iter().map(entry).collect();
            assign(&mut entries);
            let ids: HashSet<String> = entries.iter().map(|entry| entry.id.to_lowercase()).collect();
            prop_assert_eq!(ids.len(), wishes.len());
            prop_assert!(ids.iter().all(|id| !id.is_empty() && !id.contains(['/', '\n']) && !id.starts_with('.')));
        }
    }
}
