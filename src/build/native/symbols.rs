//! What an object file defines and what it needs.

use std::collections::BTreeSet;

use object::{BinaryFormat, Object, ObjectSymbol};

#[derive(Debug, Default)]
pub struct Symbols {
    /// Definitions that clash with another of the same name.
    pub strong: BTreeSet<String>,
    /// Inline functions and templates, which any number of files may define.
    pub weak: BTreeSet<String>,
    pub needed: BTreeSet<String>,
}

impl Symbols {
    /// `None` for an object in a format that cannot be read, such as link-time bitcode.
    pub fn of(object: &[u8]) -> Option<Self> {
        let file = object::File::parse(object).ok()?;
        let shared_sections: BTreeSet<usize> = file
            .comdats()
            .flat_map(|group| object::ObjectComdat::sections(&group))
            .map(|section| section.0)
            .collect();
        let mut symbols = Self::default();
        for symbol in file.symbols().filter(ObjectSymbol::is_global) {
            let name = symbol.name().ok()?;
            let name =
                name.strip_prefix('_').filter(|_| file.format() == BinaryFormat::MachO).unwrap_or(name);
            let shared = symbol.section_index().is_some_and(|section| shared_sections.contains(&section.0));
            let set = match () {
                () if symbol.is_undefined() => &mut symbols.needed,
                () if shared || symbol.is_weak() || symbol.is_common() => &mut symbols.weak,
                () => &mut symbols.strong,
            };
            set.insert(name.to_owned());
        }
        (!symbols.weak.contains("__gnu_lto_slim")).then_some(symbols)
    }

    pub fn defines(&self, name: &str) -> bool {
        self.strong.contains(name) || self.weak.contains(name)
    }
}
