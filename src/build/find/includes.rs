//! Follows `#include` lines to the headers that a C or C++ program is made of.

use std::collections::BTreeSet;

use super::layout::{Layout, Pick};
use super::{Finder, names};
use crate::build::kind::Kind;
use crate::build::scan::{self, Include};
use crate::build::{Origin, Recipe};
use crate::config::program::Language;
use crate::files::File;
use crate::results::Finding;
use crate::text::visible;

/// The program made of `picks`, the provided files and whatever those include.
pub fn recipe(finder: Finder, root: &str, picks: &[Pick]) -> Recipe {
    let mut layout = Layout::new(finder, root, Some(Language::Cpp), picks);
    let mut units = layout.units(Language::Cpp);
    let mut included = BTreeSet::new();
    let mut read = 0;
    while let Some(file) = layout.sources.get(read).map(|source| source.file.clone()) {
        for include in scan::includes(&file.bytes) {
            let target = match include {
                Include::Quoted(name) => layout.include_quoted(file.folder(), name),
                Include::Angled(name) => layout.include_angled(name),
                Include::Computed => layout.include_every_header(file.folder()),
            };
            included.extend(target.filter(|target| *target != file.path));
        }
        read += 1;
    }
    // A source file that another includes is compiled as part of that one. Two files may include
    // each other behind guards, and then one of them has to stay.
    let is_compiled_elsewhere = |unit: &String| included.contains(unit);
    if !units.iter().all(is_compiled_elsewhere) {
        units.retain(|unit| !is_compiled_elsewhere(unit));
    }
    let is_c = !units.is_empty() && units.iter().all(|unit| Kind::of_name(unit) == Kind::Source(Language::C));
    layout.finish(if is_c { Language::C } else { Language::Cpp }, units)
}

impl Layout<'_> {
    /// Makes `#include "name"` work from `folder`, and returns the path of the file that it gets.
    fn include_quoted(&mut self, folder: &str, name: &str) -> Option<String> {
        let expected = names::join(folder, name);
        if let Some(path) = expected.as_ref().filter(|path| self.holds(path)) {
            return Some(path.clone());
        }
        let meant = name.replace('\\', "/");
        let (meant_path, file_name) = (names::join(folder, &meant), names::last_part(&meant));
        let folder = meant_path.as_deref().map_or(folder, names::parent);
        // `#include "string.h"` means the system's, whatever a `String.h` nearby may hold.
        let exactly = is_system_header(file_name);
        let copies = self.search().filter(|file| !exactly || Some(&file.path) == expected.as_ref());
        let copies = copies.filter_map(|file| Some((file, names::copy_number(file.name(), file_name)?)));
        let own = copies.min_by_key(|(file, number)| {
            (names::distance(folder, &file.path), file.name() != file_name, *number != 0, u32::MAX - number)
        });
        let target = self.include(file_name, own.map(|(file, _)| file))?;
        self.forward(expected?, &target);
        Some(target)
    }

    /// The build folder is searched after the system's, so a standard header always wins.
    fn include_angled(&mut self, name: &str) -> Option<String> {
        let expected =
            names::join(&self.root, name).filter(|_| name.contains('.') && !is_system_header(name))?;
        if self.holds(&expected) {
            return Some(expected);
        }
        let ending = format!("/{name}");
        let own = self.search().filter(|file| file.path == name || file.path.ends_with(&ending));
        let own = own.min_by_key(|file| names::distance(&self.root, &file.path))?;
        let target = self.include(own.name(), Some(own))?;
        self.forward(expected, &target);
        Some(target)
    }

    fn include_every_header(&mut self, folder: &str) -> Option<String> {
        for header in self.search().filter(|file| file.folder() == folder && Kind::of(file) == Kind::Header) {
            self.include_quoted(folder, header.name());
        }
        None
    }

    /// The instructor's file of this name or with the content of `own`, or else `own`.
    fn include(&mut self, name: &str, own: Option<&File>) -> Option<String> {
        let wanted = self.finder.wanted;
        let by_content = || {
            wanted.provided.iter().find(|provided| own.is_some_and(|own| self.is_renamed_copy(own, provided)))
        };
        let Some(provided) = wanted.provided_as(name).or_else(by_content) else {
            let own = own?;
            // A numbered copy takes the name that it is included by.
            let proper =
                names::join(own.folder(), name).filter(|_| names::copy_number(own.name(), name) > Some(0));
            return Some(self.add(&Pick { file: own, path: proper.unwrap_or_else(|| own.path.clone()) }));
        };
        let path = self.provided_path(provided);
        let source = self.sources.iter_mut().find(|source| source.file.path == path)?;
        if let Some(own) = own {
            let origin = Origin::Provided { replaced: Some(own.clone()) };
            if std::mem::replace(&mut source.origin, origin) != source.origin && own.name() != provided.name()
            {
                let message = format!(
                    "{} is a copy of the provided {}, which was compiled in its place.",
                    visible(&own.path),
                    provided.name()
                );
                self.findings.push(Finding::note("renamed", message));
            }
        }
        Some(path)
    }

    /// Whether `own` declares what the provided header does, and little else.
    fn is_renamed_copy(&self, own: &File, provided: &File) -> bool {
        let is_to_hand_in = self
            .finder
            .wanted
            .names
            .iter()
            .any(|name| names::is_variation(own.name(), names::last_part(name)));
        if is_to_hand_in || Kind::of(provided) != Kind::Header || Kind::of(own) != Kind::Header {
            return false;
        }
        let (theirs, ours) = (scan::declared_names(&own.bytes), scan::declared_names(&provided.bytes));
        let shared = ours.iter().filter(|name| theirs.contains(name)).count();
        // With the functions' code in it, it is the student's own work.
        let added_bodies =
            scan::function_bodies(&own.bytes).saturating_sub(scan::function_bodies(&provided.bytes));
        shared > 0
            && shared * 4 >= ours.len() * 3
            && shared * 2 > theirs.len()
            && added_bodies * 2 <= ours.len()
    }

    /// Puts a header at `path` that only includes `target`.
    fn forward(&mut self, path: String, target: &str) {
        let same_file = path == target || (!cfg!(target_os = "linux") && path.eq_ignore_ascii_case(target));
        if same_file || self.holds(&path) {
            return;
        }
        let is_students =
            self.sources.iter().any(|source| source.file.path == target && source.student_path().is_some());
        if is_students {
            let message =
                format!("There is no {}, so {} was included in its place.", visible(&path), visible(target));
            self.findings.push(Finding::note("renamed", message));
        }
        let line = format!("#include \"{}\"\n", names::relative(names::parent(&path), target));
        self.extras.push(File::new(path, line.as_bytes()));
    }
}

fn is_system_header(name: &str) -> bool {
    let c = [
        "assert", "ctype", "errno", "float", "limits", "locale", "math", "memory", "signal", "stdio",
        "stdlib", "string", "time",
    ];
    !name.contains('.') || name.strip_suffix(".h").is_some_and(|stem| c.contains(&stem))
}
