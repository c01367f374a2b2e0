//! Precompiles a set of standard headers once enough files have asked for it.

use std::collections::{BTreeSet, HashMap};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use super::preamble::Preamble;
use crate::build::Builder;
use crate::build::step::words;
use crate::cache::{Cache, Key, KeyBuilder};
use crate::exec::{Launch, Staged};
use crate::files::File;

const HEADER: &str = "standard.h";
const PRECOMPILED: &str = "standard.h.gch";
const GUARD_CHECK: &str = "mazegrade-guards.h";

/// Precompiling costs about as much as two or three files save.
const DEMAND_THAT_PAYS: u32 = 3;
/// The same, when a smaller set already gives most of the saving.
const DEMAND_THAT_PAYS_AGAIN: u32 = 8;
/// Each takes tens of megabytes of temporary space.
const MOST_SETS: usize = 12;

#[derive(Default)]
pub struct Headers {
    sets: Mutex<HashMap<Key, Arc<Set>>>,
    staged: AtomicUsize,
}

struct Set {
    key: Key,
    text: String,
    /// How many files could have used it, in this run and earlier ones.
    demand: AtomicU32,
    /// The copy from the cache, looked for once.
    loaded: OnceLock<Option<Staged>>,
    claimed: AtomicBool,
    made: OnceLock<Option<Staged>>,
}

/// The sets that one file could use, largest first.
pub struct Request {
    sets: Vec<Arc<Set>>,
    guards: BTreeSet<String>,
}

impl Headers {
    /// `key` covers the compiler and its flags.
    pub fn request(&self, cache: &Cache, key: KeyBuilder, preamble: Preamble) -> Option<Request> {
        let all: Vec<&str> = preamble.headers.into_iter().collect();
        let among = |common: &[&str]| all.iter().copied().filter(|header| common.contains(header)).collect();
        // Students' lists differ, but most share the streams, which are the greater part of the time.
        let mut choices: Vec<Vec<&str>> =
            vec![all.clone(), among(&["fstream", "iostream"]), among(&["iostream"])];
        choices.retain(|choice| !choice.is_empty());
        choices.dedup();
        let sets: Vec<Arc<Set>> =
            choices.iter().map(|headers| self.demand(cache, key.clone(), headers)).collect();
        (!sets.is_empty()).then_some(Request { sets, guards: preamble.guards })
    }

    fn demand(&self, cache: &Cache, key: KeyBuilder, headers: &[&str]) -> Arc<Set> {
        let text: String = headers.iter().map(|header| format!("#include <{header}>\n")).collect();
        let demand_key = key.clone().bytes(&text).bytes("demand").finish();
        let key = key.bytes(&text).finish();
        let new = || {
            let demand = AtomicU32::new(cache.get(demand_key).unwrap_or(0));
            Arc::new(Set {
                key,
                text,
                demand,
                loaded: OnceLock::new(),
                claimed: AtomicBool::new(false),
                made: OnceLock::new(),
            })
        };
        let set = self.sets.lock().expect("no panic under this lock").entry(key).or_insert_with(new).clone();
        // Remembered so that a student who checks one file again and again gets the saving too.
        let demand = set.demand.fetch_add(1, Ordering::Relaxed) + 1;
        if demand <= DEMAND_THAT_PAYS_AGAIN {
            cache.put(demand_key, &demand);
        }
        set
    }
}

impl Request {
    /// Adds a precompiled header to a compilation, if there is one or it pays to make one.
    pub fn serve(&self, builder: &Builder, compiler: &mut Launch, files: &mut Vec<File>) {
        let Some(folder) = self.choose(builder, compiler) else { return };
        compiler.readable.push(folder.path().into());
        compiler.args.extend(["-include".into(), folder.path().join(HEADER).into()]);
        if !self.guards.is_empty() {
            // If a guard does mean something after all, this fails and the file is compiled plainly.
            let check: String =
                self.guards.iter().map(|guard| format!("#ifdef {guard}\n#error\n#endif\n")).collect();
            files.push(File::new(GUARD_CHECK, check.as_bytes()));
            compiler.args.extend(["-include", GUARD_CHECK].map(Into::into));
        }
    }

    fn choose(&self, builder: &Builder, compiler: &Launch) -> Option<&Staged> {
        let ready = self.sets.iter().enumerate().find_map(|(index, set)| Some((index, set.ready(builder)?)));
        let larger = &self.sets[..ready.map_or(self.sets.len(), |(index, _)| index)];
        let under_way =
            self.sets.iter().any(|set| set.claimed.load(Ordering::Relaxed) && set.made.get().is_none());
        let enough = if ready.is_some() { DEMAND_THAT_PAYS_AGAIN } else { DEMAND_THAT_PAYS };
        // Other threads carry on without it rather than wait.
        let made = larger.iter().find(|set| {
            !under_way
                && set.demand.load(Ordering::Relaxed) >= enough
                && !set.claimed.swap(true, Ordering::Relaxed)
        });
        made.and_then(|set| set.made.get_or_init(|| set.make(builder, compiler)).as_ref())
            .or(ready.map(|(_, folder)| folder))
    }
}

impl Set {
    fn ready(&self, builder: &Builder) -> Option<&Staged> {
        let load = || self.stage(builder, || builder.cache.get_bytes(self.key).map(Into::into));
        self.loaded.get_or_init(load).as_ref().or_else(|| self.made.get()?.as_ref())
    }

    fn make(&self, builder: &Builder, compiler: &Launch) -> Option<Staged> {
        self.stage(builder, || {
            let args = words(["-x", "c++-header", HEADER, "-o", PRECOMPILED]);
            let (made, log) = builder
                .make(compiler, &args, &[File::new(HEADER, self.text.as_bytes())], PRECOMPILED)
                .ok()?;
            // A warning given now would be missing from the log of every file that used the header.
            log.is_empty().then(|| {
                builder.cache.put_bytes(self.key, &made.bytes);
                made.bytes
            })
        })
    }

    fn stage(&self, builder: &Builder, precompiled: impl FnOnce() -> Option<Arc<[u8]>>) -> Option<Staged> {
        let count = &builder.shortcuts.as_ref()?.headers.staged;
        if count.load(Ordering::Relaxed) >= MOST_SETS {
            return None;
        }
        // GCC falls back on the text if it cannot use the precompiled form.
        let files = [File::new(HEADER, self.text.as_bytes()), File::new(PRECOMPILED, precompiled()?)];
        count.fetch_add(1, Ordering::Relaxed);
        builder.runner.stage(&files).ok()
    }
}
