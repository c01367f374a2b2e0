//! Splitting a class into shards, and joining their results.

use anyhow::{Context, bail, ensure};

use super::{Provenance, Results, Shard};
use crate::text;

impl Shard {
    pub fn new<'a>(index: u32, count: u32, class: impl IntoIterator<Item = &'a str>) -> Self {
        let mut digest = blake3::Hasher::new();
        for id in class {
            digest.update(id.as_bytes()).update(b"\n");
        }
        Self { index, count, class: digest.finalize().to_string() }
    }

    /// Depends on the id alone, so nobody changes shard when a classmate is added.
    pub fn holds(&self, id: &str) -> bool {
        let [a, b, c, d, ..] = *blake3::hash(id.as_bytes()).as_bytes();
        u32::from_le_bytes([a, b, c, d]) % self.count + 1 == self.index
    }
}

/// Joins one assignment's shards, each given with the name of its folder.
pub fn merge(parts: Vec<(String, Results)>) -> anyhow::Result<Results> {
    let shard_of = |(folder, results): &(String, Results)| {
        let unsharded = || format!("{folder} was not graded with --shard");
        results.provenance.shard.clone().with_context(unsharded)
    };
    let first = parts.first().context("there are no shards")?;
    let (model, split) = (&first.1.provenance, shard_of(first)?);
    let mut folders: Vec<Option<&str>> = vec![None; split.count as usize];
    for part @ (folder, results) in &parts {
        let (shard, own) = (shard_of(part)?, &results.provenance);
        let differences = [
            (shard.count != split.count, "different numbers of shards"),
            (own.version != model.version, "different versions of mazegrade"),
            (own.protection != model.protection, "different sandboxes"),
            (
                own.configuration != model.configuration,
                "different configurations (settings, cases, policy or build of mazegrade)",
            ),
            (shard.class != split.class, "different submissions"),
        ];
        if let Some((_, what)) = differences.iter().find(|(differs, _)| *differs) {
            bail!("{} and {folder} were graded with {what}; grade the outdated shards again", first.0);
        }
        let slot = folders
            .get_mut((shard.index as usize).wrapping_sub(1))
            .with_context(|| format!("{folder} is damaged"))?;
        if let Some(other) = slot.replace(folder) {
            bail!("{other} and {folder} both hold shard {}/{}; name only one", shard.index, shard.count);
        }
    }
    let missing = (1..).zip(&folders).filter(|(_, folder)| folder.is_none());
    let missing: Vec<String> = missing.map(|(index, _)| format!("{index}/{}", split.count)).collect();
    ensure!(
        missing.is_empty(),
        "{} is missing {}: {}; grade what is missing, then merge again",
        first.1.assignment,
        text::count(missing.len(), "shard"),
        text::list(&missing)
    );

    let provenance = Provenance { shard: None, ..model.clone() };
    let mut parts = parts.into_iter().map(|(_, results)| results);
    let mut merged = Results { provenance, ..parts.next().unwrap_or_default() };
    merged.submissions.extend(parts.flat_map(|part| part.submissions));
    merged.submissions.sort_by(|a, b| a.id.cmp(&b.id));
    Ok(merged)
}
