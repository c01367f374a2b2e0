//! Blackboard: `TITLE_USERNAME_attempt_STAMP`, then `.txt` for a receipt or `_FILE` for an upload.

use std::collections::{BTreeMap, HashMap};

use jiff::civil::DateTime;

use super::Download;
use super::attempts::{self, Attempts};
use crate::intake::names;
use crate::intake::tree::Item;
use crate::results::{Platform, Student};
use crate::text;

const ANCHOR: &str = "_attempt_";
const MAX_RECEIPT_BYTES: u64 = 4 << 20;

pub fn read(items: &[Item]) -> Download {
    let mut download = Download::default();
    let named: Vec<_> = items.iter().filter_map(|item| Some((item, parse(&item.name)?))).collect();

    let mut receipts = HashMap::new();
    for (item, (owner, time, file)) in &named {
        if file.is_none()
            && let Some(Ok(bytes)) = item.blob().map(|blob| blob.read(MAX_RECEIPT_BYTES))
        {
            receipts.insert((*owner, *time), text::decode(&bytes).into_owned());
        }
    }
    let mut owners: BTreeMap<&str, Attempts> = BTreeMap::new();
    for (item, (owner, time, file)) in named {
        let parts = owners.entry(owner).or_default().entry(time).or_default();
        if let Some(file) = file {
            let original =
                receipts.get(&(owner, time)).and_then(|receipt| original_name(receipt, &item.name));
            parts.push(item.renamed(original.unwrap_or(file)));
        }
        download.claimed.insert(item.name.clone());
    }

    // Titles and usernames may both hold `_`, so only a receipt says where one ends.
    let signature = |owner: &str| {
        let mut times = owners[owner].keys().rev();
        times.find_map(|time| signed_by(receipts.get(&(owner, *time))?, owner))
    };
    let title = owners.keys().find_map(|owner| owner.strip_suffix(&signature(owner)?.1));
    let title = title.unwrap_or_else(|| names::shared_start(owners.keys().copied(), &['_']));
    for (owner, attempts) in &owners {
        let (name, username) = signature(owner).unwrap_or_else(|| {
            let username = owner.strip_prefix(title).unwrap_or(owner);
            (username.into(), username.into())
        });
        let student = Student { username: Some(username.clone()), ..Student::named(name) };
        if let Some(mut entry) = attempts::latest(Platform::Blackboard, &username, student, attempts) {
            entry.longer_id = (*owner).into();
            download.entries.push(entry);
        }
    }
    download
}

/// `TITLE_USERNAME`, the time, and the file's name unless it is the receipt.
fn parse(name: &str) -> Option<(&str, DateTime, Option<&str>)> {
    name.match_indices(ANCHOR).find_map(|(start, _)| {
        let (stamp, rest) = name[start + ANCHOR.len()..].split_at_checked("2026-03-05-21-07-44".len())?;
        let time = DateTime::strptime("%Y-%m-%d-%H-%M-%S", stamp).ok()?;
        let file = if rest == ".txt" { None } else { Some(rest.strip_prefix('_')?) };
        Some((&name[..start], time, file))
    })
}

/// The name and username on a receipt's first line. Later lines hold the student's own text.
fn signed_by(receipt: &str, owner: &str) -> Option<(String, String)> {
    let (name, username) = value(receipt.lines().next()?)?.strip_suffix(')')?.rsplit_once('(')?;
    owner.strip_suffix(username)?.ends_with('_').then(|| (name.trim().into(), username.into()))
}

/// Blackboard rewrites some characters in file names. The receipt has the original on the line before.
fn original_name<'a>(receipt: &'a str, stored: &str) -> Option<&'a str> {
    let pairs = receipt.lines().zip(receipt.lines().skip(1));
    let (original, _) = pairs.filter(|(a, b)| a.starts_with('\t') && value(b) == Some(stored)).last()?;
    value(original).and_then(|path| path.rsplit(['/', '\\']).next()).filter(|name| !name.is_empty())
}

/// What follows a label, in any language.
fn value(line: &str) -> Option<&str> {
    line.split_once([':', '：']).map(|(_, value)| value.trim())
}
