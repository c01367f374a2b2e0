//! Finding what is commonest.

use std::cmp::Reverse;
use std::hash::Hash;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// Collects values by key. Groups of one size stay in order of first appearance.
pub fn largest_first<K: Hash + Eq, V>(items: impl Iterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let mut groups = IndexMap::<K, Vec<V>, FxBuildHasher>::default();
    for (key, value) in items {
        groups.entry(key).or_default().push(value);
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_by_key(|(_, values)| Reverse(values.len()));
    groups
}
