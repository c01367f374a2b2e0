//! Getting the product to its users: exports, and grading in shards.

#[path = "../common/mod.rs"]
mod common;

mod binaries;
mod gradescope;
mod shards;
mod sources;
mod student_kit;

use std::collections::BTreeMap;
use std::path::Path;

/// The text of every file under `folder`, by its path inside it.
fn tree(folder: &Path) -> BTreeMap<String, String> {
    let entries = walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap);
    let read = |path: &Path| {
        let name = path.strip_prefix(folder).unwrap().to_str().unwrap().to_owned();
        (name, std::fs::read_to_string(path).unwrap())
    };
    entries.filter(|entry| entry.file_type().is_file()).map(|entry| read(entry.path())).collect()
}

fn names(tree: &BTreeMap<String, String>) -> Vec<&str> {
    tree.keys().map(String::as_str).collect()
}
