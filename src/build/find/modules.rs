//! Follows Python imports, Java type names and Rust modules to the files that a program needs.

use std::collections::HashSet;

use bstr::ByteSlice;

use super::layout::{Layout, Pick};
use super::named::NamedSet;
use super::{Finder, MOST_ATTEMPTS, names};
use crate::build::kind::Kind;
use crate::build::scan::{self, JavaOutline, Token};
use crate::build::{Recipe, Source};
use crate::config::program::Language;
use crate::files::File;

/// The most files that are tried as the place where a program starts.
const MOST_FILES: usize = 100;

/// A program for each file that one could start from.
pub fn programs(finder: Finder, language: Language) -> Vec<Recipe> {
    let mut files: Vec<&File> = finder.own_sources(|own| own == language).collect();
    if finder.wanted.driver().is_some() || finder.wanted.provided.iter().any(|file| is_entry(file, language))
    {
        // The instructor's program takes what it needs from one of the student's folders.
        let mut folders: Vec<&str> = files.iter().map(|file| file.folder()).collect();
        folders.dedup();
        let recipes =
            folders.into_iter().take(MOST_FILES).map(|folder| assemble(finder, language, folder, &[]));
        return recipes.filter(|recipe| !recipe.student_files().is_empty()).take(MOST_ATTEMPTS).collect();
    }
    files.retain(|file| language == Language::Python || is_entry(file, language));
    files.truncate(MOST_FILES);
    let recipes: Vec<Recipe> =
        files.iter().map(|file| recipe(finder, language, &[finder.pick(file)])).collect();
    // A Python script needs no mark of its own: it is enough that no real work imports it.
    let is_script = |file: &File| {
        let signs = names::leftover_signs(&file.path);
        let mut importers = files
            .iter()
            .zip(&recipes)
            .filter(|(other, _)| other.path != file.path && names::leftover_signs(&other.path) <= signs);
        !["__init__.py", "setup.py"].contains(&file.name())
            && !importers.any(|(_, recipe)| recipe.student_files().contains(&file.path))
    };
    let starts = files.iter().zip(&recipes).filter(|(file, _)| is_entry(file, language) || is_script(file));
    starts.map(|(_, recipe)| recipe.clone()).take(MOST_ATTEMPTS).collect()
}

pub fn from_names(finder: Finder, language: Language, set: &NamedSet) -> Recipe {
    assemble(finder, language, &set.folder, &set.picks)
}

/// The program that starts from the first of `picks`.
pub fn recipe(finder: Finder, language: Language, picks: &[Pick]) -> Recipe {
    assemble(finder, language, picks[0].file.folder(), picks)
}

fn assemble(finder: Finder, language: Language, root: &str, picks: &[Pick]) -> Recipe {
    let picks: Vec<Pick> = picks
        .iter()
        .map(|pick| if language == Language::Java { named_for_its_class(pick.clone()) } else { pick.clone() })
        .collect();
    let mut layout = Layout::new(finder, root, Some(language), &picks);
    let entry = entry(&layout, language);
    let java = finder.own_sources(|own| own == Language::Java && own == language);
    let outlines: Vec<_> = java.map(|file| (file, JavaOutline::of(&file.bytes))).collect();
    let mut declared = HashSet::new();
    if language == Language::Java {
        declared.extend(
            layout.sources.iter().flat_map(|source| JavaOutline::of(&source.file.bytes).full_names()),
        );
    }
    let mut read = 0;
    while let Some(file) = layout.sources.get(read).map(|source| source.file.clone()) {
        match Kind::of(&file).language() {
            Some(Language::Python) => layout.follow_imports(&file),
            Some(Language::Java) => layout.follow_types(&file, &outlines, &mut declared),
            Some(Language::Rust) => layout.follow_modules(&file),
            _ => {}
        }
        read += 1;
    }
    layout.add_data_files();
    let mut units = layout.units(language);
    units.sort_by_key(|unit| Some(unit) != entry.as_ref());
    layout.finish(language, units)
}

/// The driver, or a file that says it is the start, or one that no other imports.
fn entry(layout: &Layout, language: Language) -> Option<String> {
    let is_imported = |file: &File| {
        let mut imports = layout.sources.iter().flat_map(|source| python_imports(&source.file.bytes));
        language == Language::Python && imports.any(|module| module == names::stem(file.name()))
    };
    let sources = layout.sources.iter().filter(|source| Kind::of(&source.file) == Kind::Source(language));
    let best = sources.min_by_key(|Source { file, .. }| (is_imported(file), !is_entry(file, language)));
    layout
        .finder
        .wanted
        .driver()
        .map(|driver| layout.provided_path(driver))
        .or(best.map(|source| source.file.path.clone()))
}

fn is_entry(file: &File, language: Language) -> bool {
    Kind::of(file) == Kind::Source(language)
        && match language {
            Language::Python => file.bytes.contains_str("__main__") || file.name() == "__main__.py",
            Language::Java => JavaOutline::of(&file.bytes).main_class.is_some(),
            _ => scan::has_main(&file.bytes) && file.name() != "build.rs",
        }
}

/// `javac` insists that a public class is in a file of its name, which a download may have changed.
fn named_for_its_class(pick: Pick) -> Pick {
    let class = JavaOutline::of(&pick.file.bytes)
        .public_type
        .filter(|_| Kind::of_name(&pick.path) == Kind::Source(Language::Java));
    let name = class.unwrap_or_else(|| names::stem(names::last_part(&pick.path)).into()) + ".java";
    let path =
        names::join(names::parent(&pick.path), &name).filter(|_| Kind::of_name(&pick.path) != Kind::Other);
    Pick { path: path.unwrap_or(pick.path), ..pick }
}

impl Layout<'_> {
    /// Adds the file at `path`, or the latest numbered copy of it.
    fn add_module(&mut self, folder: &str, path: &str) -> bool {
        let Some(path) = names::join(folder, path) else { return false };
        if self.holds(&path) {
            return true;
        }
        // Letter case counts here: `import queue` does not mean a `Queue.py`.
        let copies = self.search().filter(|file| file.path.starts_with(names::stem(&path)));
        let copies = copies.filter_map(|file| Some((file, names::copy_number(&file.path, &path)?)));
        copies
            .max_by_key(|(_, number)| (*number == 0, *number))
            .map(|(file, _)| self.add(&Pick { file, path }))
            .is_some()
    }

    fn follow_imports(&mut self, file: &File) {
        let modules: Vec<&File> = self
            .finder
            .files
            .iter()
            .filter(|other| Kind::of(other) == Kind::Source(Language::Python))
            .collect();
        if ["importlib", "__import__"].iter().any(|dynamic| file.bytes.contains_str(dynamic)) {
            let is_mentioned = |module: &&&File| {
                module.folder() == file.folder() && file.bytes.contains_str(names::stem(module.name()))
            };
            for module in modules.iter().filter(is_mentioned) {
                self.add(&(*module).into());
            }
        }
        let root = self.root.clone();
        let mut elsewhere = Vec::new();
        if file.bytes.contains_str("sys.path") {
            elsewhere
                .extend(modules.iter().flat_map(|module| [module.folder(), names::parent(module.folder())]));
            elsewhere.sort_by_cached_key(|folder| (names::distance(&root, &format!("{folder}/_")), *folder));
            elsewhere.dedup();
            elsewhere.truncate(MOST_FILES);
        }
        for module in python_imports(&file.bytes) {
            let mut folders =
                if module.starts_with('.') { vec![file.folder()] } else { vec![&root, file.folder()] };
            // A relative import needs the package's own folder.
            if module.starts_with('.') && file.folder() == root {
                self.root = names::parent(&root).into();
                self.add_module(&root, "__init__.py");
            }
            // A program inside a package imports it from the folder above.
            if names::parts(&module).next() == names::parts(&root).last() {
                folders.push(names::parent(&root));
            }
            let paths = [format!("{module}/__init__.py"), format!("{module}.py")];
            let found = folders
                .iter()
                .chain(&elsewhere)
                .find(|folder| paths.iter().any(|path| self.add_module(folder, path)));
            if let Some(folder) = found.filter(|folder| names::inside(folder, &self.root).is_some()) {
                self.root = (*folder).into();
            }
        }
    }

    /// `declared` holds the full names of the types that are in the layout.
    fn follow_types(
        &mut self,
        file: &File,
        outlines: &[(&File, JavaOutline)],
        declared: &mut HashSet<String>,
    ) {
        let mut used: Vec<&str> = scan::words(&file.bytes).collect();
        used.sort_unstable();
        let imports: Vec<&[u8]> = file
            .bytes
            .split_str("import java")
            .skip(1)
            .filter_map(|rest| rest.split_str(";").next())
            .collect();
        let from_the_library =
            |name: &str| imports.iter().any(|import| import.ends_with_str(format!(".{name}")));
        let is_used = |name: &String| used.binary_search(&name.as_str()).is_ok() && !from_the_library(name);
        let mut others: Vec<_> =
            outlines.iter().filter(|(_, outline)| outline.types.iter().any(is_used)).collect();
        others.sort_by_cached_key(|(other, _)| names::distance(file.folder(), &other.path));
        let own_package = JavaOutline::of(&file.bytes).package;
        for (other, outline) in others {
            let package = &outline.package;
            let in_sight = other.folder() == file.folder()
                || (!package.is_empty() && (*package == own_package || file.bytes.contains_str(package)));
            if in_sight && !outline.full_names().iter().any(|name| declared.contains(name)) {
                declared.extend(outline.full_names());
                self.add(&named_for_its_class((*other).into()));
            }
        }
    }

    fn follow_modules(&mut self, file: &File) {
        let tokens: Vec<Token> = scan::tokens(&file.bytes).collect();
        for window in tokens.windows(3) {
            if let [Token::Word("mod"), Token::Word(module), Token::Mark(b';')] = window {
                let paths = [format!("{module}.rs"), format!("{module}/mod.rs")];
                let folders = [names::stem(&file.path), file.folder()];
                let _found =
                    folders.iter().any(|folder| paths.iter().any(|path| self.add_module(folder, path)));
            }
        }
        // `#[path]` and `include!` name their files in quotes.
        let quoted = self.finder.files.iter().filter(|other| other.extension() == Some("rs"));
        for other in quoted.filter(|other| {
            file.bytes.contains_str(format!("\"{}\"", names::relative(file.folder(), &other.path)))
        }) {
            self.add(&other.into());
        }
        let package = names::parent(file.folder().strip_suffix("/bin").unwrap_or(file.folder()));
        let manifest =
            self.finder.files.iter().find(|other| other.name() == "Cargo.toml" && other.folder() == package);
        if let Some(manifest) = manifest.filter(|manifest| !self.holds(&manifest.path)) {
            self.extras.push(manifest.clone());
            self.add_module(package, "src/lib.rs");
        }
    }
}

/// The modules that a Python file may import, and their packages, as paths without an extension.
fn python_imports(text: &[u8]) -> Vec<String> {
    let text = text.replace("\\\n", " ");
    let mut lines = text.lines().map(|line| line.split_str("#").next().unwrap_or(line).to_str_lossy());
    let mut modules = Vec::new();
    while let Some(line) = lines.next() {
        let mut line = line.into_owned();
        while line.contains("from ") && line.contains(" import") && line.contains('(') && !line.contains(')')
        {
            let Some(more) = lines.next() else { break };
            line.push_str(&more);
        }
        for statement in line.split([';', ':']).map(str::trim) {
            let (package, imported) = match statement.split_once(char::is_whitespace) {
                Some(("import", imported)) => ("", imported),
                Some(("from", rest)) => rest.split_once(" import").unwrap_or_default(),
                _ => continue,
            };
            let package = package.trim();
            let dots = package.len() - package.trim_start_matches('.').len();
            for name in imported
                .split(',')
                .filter_map(|item| item.split(['(', ')', ' ', '\t']).find(|word| !word.is_empty()))
            {
                let mut path = if dots > 0 { format!("./{}", "../".repeat(dots - 1)) } else { String::new() };
                for part in package.split('.').chain(name.split('.')).filter(|part| !part.is_empty()) {
                    modules.push(format!("{path}{part}"));
                    path.extend([part, "/"]);
                }
            }
        }
    }
    modules
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_import_is_read() {
        let text = b"import a.b as c, d\n# import no\ntry: from e import (\n  f,  # g\n  h as i)\nfrom ..j import k\n";
        let expected = ["a", "a/b", "d", "e", "e/f", "e", "e/h", "./../j", "./../j/k"];
        assert_eq!(python_imports(text), expected);
    }
}
