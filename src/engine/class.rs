//! Grades many submissions at once.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::Grader;
use crate::cache::Key;
use crate::intake::Entry;
use crate::policy::Policy;
use crate::results::Results;

#[derive(Clone, Copy)]
pub enum Event<'a> {
    Started(&'a Entry),
    Finished,
}

impl Grader<'_> {
    pub fn grade_class(
        &self,
        entries: &[&Entry],
        policy: &Policy,
        notify: impl Fn(Event<'_>) + Sync,
    ) -> Results {
        let submissions = in_parallel(entries, |entry| {
            notify(Event::Started(entry));
            let submission = self.grade(entry, Some(policy));
            notify(Event::Finished);
            submission
        });
        let mut results = self.results(submissions);
        results.provenance.configuration = Some(self.configuration(policy).hex());
        results
    }

    /// Covers all that an instructor controls, but not where the course folder lies.
    fn configuration(&self, policy: &Policy) -> Key {
        let mut key =
            Key::builder("configuration").value(&(self.settings().without_paths(), policy.digest()));
        for case in &self.suite.cases {
            key = key.value(&(&case.id, case.key));
        }
        for path in self.settings().provided.iter().chain(&self.settings().driver) {
            for entry in walkdir::WalkDir::new(path).sort_by_file_name().into_iter().flatten() {
                key = key
                    .bytes(entry.file_name().as_encoded_bytes())
                    .bytes(std::fs::read(entry.path()).unwrap_or_default());
            }
        }
        key.finish()
    }
}

/// Maps the entries on every core, the largest first, and returns the values in the entries' order.
///
/// Each thread takes one entry at a time, so only that many are in memory. A thread with none left
/// helps with the builds and runs of the others. A parallel iterator would instead let a waiting
/// thread start entry upon entry.
pub fn in_parallel<T: Send>(entries: &[&Entry], work: impl Fn(&Entry) -> T + Sync) -> Vec<T> {
    let mut order: Vec<usize> = (0..entries.len()).collect();
    order.sort_by_cached_key(|index| Reverse(entries[*index].size_hint()));
    let next = AtomicUsize::new(0);
    let batches = rayon::broadcast(|_| {
        let take = || order.get(next.fetch_add(1, Ordering::Relaxed));
        std::iter::from_fn(take).map(|index| (*index, work(entries[*index]))).collect::<Vec<_>>()
    });
    let mut done: Vec<(usize, T)> = batches.into_iter().flatten().collect();
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, value)| value).collect()
}
