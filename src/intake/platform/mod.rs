//! The downloads of learning platforms. Each reader claims the items that are named in its way.

mod attempts;
mod blackboard;
mod brightspace;
mod canvas;
mod gradescope;
mod moodle;

use std::collections::HashSet;

use super::entry::Entry;
use super::tree::Item;
use crate::fault::Fault;
use crate::results::{Handin, Platform, Student};

#[derive(Default)]
pub struct Download {
    pub entries: Vec<Entry>,
    /// The names of the items that the entries account for.
    pub claimed: HashSet<String>,
}

/// `candidates` are the items that could be submissions in a plain folder.
pub fn recognise(items: &[Item], candidates: &[&Item]) -> anyhow::Result<Option<(Platform, Download)>> {
    if let Some(download) = gradescope::read(items)? {
        return Ok(Some((Platform::Gradescope, download)));
    }
    // Other platforms' names are unmistakable, but an ordinary name can look like Canvas's.
    let canvas = Some(canvas::read(items)).filter(|download| {
        let others = candidates.iter().filter(|item| !download.claimed.contains(&item.name));
        download.entries.len() > others.count()
    });
    let downloads = [
        (Platform::Canvas, canvas.unwrap_or_default()),
        (Platform::Moodle, moodle::read(items)),
        (Platform::Blackboard, blackboard::read(items)),
        (Platform::Brightspace, brightspace::read(items)),
    ];
    let found = downloads.into_iter().filter(|(_, download)| !download.entries.is_empty());
    Ok(found.max_by_key(|(_, download)| download.claimed.len()))
}

/// The entry of one student, whose id is `id` with hyphens for spaces.
fn entry(platform: Platform, id: &str, student: Student, parts: Vec<Item>) -> Entry {
    let parts = if parts.is_empty() {
        Err(Fault("no file was handed in, only text or a link, which staff must read".into()))
    } else {
        Ok(parts)
    };
    let name = student.name.clone();
    let handin = Handin { platform: Some(platform), members: vec![student], ..Handin::default() };
    Entry::new(&id.replace(' ', "-"), &name, handin, parts)
}
