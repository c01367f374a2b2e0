//! Moodle: `NAME_NUMBER_assignsubmission_PLUGIN`, as a folder or followed by `_FILE`.

use std::collections::BTreeMap;

use super::Download;
use crate::intake::tree::Item;
use crate::results::{Platform, Student};

pub fn read(items: &[Item]) -> Download {
    let mut download = Download::default();
    let mut students: BTreeMap<(&str, &str), Vec<Item>> = BTreeMap::new();
    for item in items {
        let Some((owner, rest)) = item.name.split_once("_assignsubmission_") else { continue };
        let (plugin, file) = rest.split_once('_').unwrap_or((rest, ""));
        // The default group has no number.
        let numbered =
            owner.rsplit_once('_').filter(|(_, number)| number.bytes().all(|byte| byte.is_ascii_digit()));
        let parts = students.entry(numbered.unwrap_or((owner, ""))).or_default();
        if !matches!(plugin, "onlinetext" | "comments") {
            parts.push(if file.is_empty() && !item.is_folder() { item.clone() } else { item.renamed(file) });
        }
        download.claimed.insert(item.name.clone());
    }
    for ((name, number), parts) in students {
        let platform_id = (!number.is_empty()).then(|| number.to_owned());
        let id = if number.is_empty() { name.into() } else { format!("{name}_{number}") };
        download.entries.push(super::entry(
            Platform::Moodle,
            &id,
            Student { platform_id, ..Student::named(name) },
            parts,
        ));
    }
    download
}
