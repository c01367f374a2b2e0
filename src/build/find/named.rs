//! Looks for the files that `sources` names.

use std::collections::BTreeSet;

use super::layout::Pick;
use super::{Finder, list, names};

/// The named files that one folder holds.
pub struct NamedSet<'a> {
    pub folder: String,
    pub picks: Vec<Pick<'a>>,
}

/// The shallowest complete set. There are several only if nothing tells their folders apart.
pub fn complete_sets(finder: Finder<'_>) -> Vec<NamedSet<'_>> {
    let mut sets = all_sets(finder);
    sets.retain(|set| set.picks.len() == finder.wanted.names.len());
    let rank = |set: &NamedSet| (names::parts(&set.folder).count(), names::leftover_signs(&set.folder));
    let best = sets.iter().map(rank).min();
    sets.retain(|set| Some(rank(set)) == best);
    sets.truncate(if finder.wanted.guess { super::MOST_CANDIDATES } else { 1 });
    sets
}

/// "a.cpp and b.h are missing", judged by the folder that comes closest.
pub fn describe_missing(finder: Finder<'_>) -> String {
    let closest = all_sets(finder).into_iter().rev().max_by_key(|set| set.picks.len());
    let is_there = |name: &String| {
        closest.as_ref().is_some_and(|set| {
            set.picks.iter().any(|pick| names::inside(&set.folder, &pick.path) == Some(name))
        })
    };
    let missing: Vec<&String> = finder.wanted.names.iter().filter(|name| !is_there(name)).collect();
    format!("{} {} missing", list(&missing), if missing.len() == 1 { "is" } else { "are" })
}

fn all_sets(finder: Finder<'_>) -> Vec<NamedSet<'_>> {
    let wanted = &finder.wanted.names;
    let is_wanted = |name: &str| wanted.iter().any(|path| names::is_variation(name, names::last_part(path)));
    let files: Vec<_> = finder.files.iter().filter(|file| is_wanted(file.name())).collect();
    let mut folders = BTreeSet::new();
    for file in &files {
        let mut folder = file.folder();
        while folders.insert(folder) {
            folder = names::parent(folder);
        }
    }
    let find = |folder: &str, name: &String| {
        let copies = files.iter().filter_map(|file| {
            let own = names::inside(folder, &file.path)?;
            let has_its_own_place = own != name && wanted.iter().any(|other| other == own);
            // The very name wins, then another letter case, then the latest numbered copy.
            names::copy_number(own, name)
                .filter(|_| !has_its_own_place)
                .map(|number| ((own == name, number == 0, number), *file))
        });
        Some(Pick { file: copies.max_by_key(|(rank, _)| *rank)?.1, path: names::join(folder, name)? })
    };
    let set = |folder: &str| NamedSet {
        folder: folder.into(),
        picks: wanted.iter().filter_map(|name| find(folder, name)).collect(),
    };
    folders.into_iter().map(set).collect()
}
