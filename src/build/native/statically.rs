//! Decides whether a program would behave the same if it were linked statically.

use std::fs;
use std::sync::{Arc, OnceLock};

use object::read::archive::ArchiveFile;
use rustc_hash::FxHashSet;

use super::{Object, Symbols};
use crate::build::Builder;
use crate::config::program::Language;

/// Parts of the names of functions that can behave differently in a static program: threads,
/// loadable modules, locales, character sets and backtraces. The linker warns of name services.
const NEEDS_DYNAMIC: &str = "pthread_ thrd_ mtx_ St6thread condition_variable __once_ __future_base dlopen dlsym \
    dladdr dl_iterate setlocale newlocale St6localeC _byname iconv backtrace";
/// Copying a locale, or taking the current one, loads nothing.
const HARMLESS: [&str; 2] = ["_ZNSt6localeC1Ev", "_ZNSt6localeC1ERKS_"];

/// The names that the static C library defines, read when they are first needed.
#[derive(Default)]
pub struct CLibrary(OnceLock<Option<FxHashSet<Vec<u8>>>>);

impl CLibrary {
    pub fn suits_static_linking(
        &self,
        builder: &Builder,
        language: Language,
        objects: &[Arc<Object>],
    ) -> bool {
        let is_risky = |name: &String| {
            !HARMLESS.contains(&name.as_str()) && NEEDS_DYNAMIC.split(' ').any(|part| name.contains(part))
        };
        // In a static program, the library itself would call a student's own `qsort` or `strlen`.
        let replaces_the_librarys = |name: &String| {
            let could = !name.starts_with("_Z") && !name.starts_with("DW.ref.") && name != "main";
            could && self.names(builder, language).is_none_or(|names| names.contains(name.as_bytes()))
        };
        objects.iter().all(|object| {
            Symbols::of(&object.bytes).is_some_and(|symbols| {
                !symbols.needed.iter().any(is_risky)
                    && !symbols.strong.iter().chain(&symbols.weak).any(replaces_the_librarys)
            })
        })
    }

    fn names(&self, builder: &Builder, language: Language) -> Option<&FxHashSet<Vec<u8>>> {
        let read = || {
            let archive = fs::read(builder.toolchains.get(language).ok()?.part("libc.a")?).ok()?;
            let index = ArchiveFile::parse(&*archive).ok()?.symbols().ok()??;
            index.map(|symbol| Some(symbol.ok()?.name().to_vec())).collect()
        };
        self.0.get_or_init(read).as_ref()
    }
}
