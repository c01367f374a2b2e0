//! Works out which C and C++ files belong together, from the symbols that they define and need.

use std::sync::Arc;

use super::layout::Pick;
use super::named::NamedSet;
use super::{Finder, MOST_ATTEMPTS, MOST_CANDIDATES, includes, names};
use crate::build::native::{self, Object, Symbols};
use crate::build::{Kind, Recipe, Source, Variant, scan};
use crate::cache::Key;
use crate::fault::Fault;
use crate::files::File;

/// The most files that are compiled to find a program. The likeliest come first.
const MOST_FILES: usize = 100;

/// One compiled file.
struct Node<'a> {
    /// `None` for a file that is in every program: a named or a provided one.
    file: Option<&'a File>,
    /// `None` if it does not compile.
    symbols: Option<Symbols>,
    has_main: bool,
}

struct Graph<'a> {
    finder: Finder<'a>,
    named: Option<&'a NamedSet<'a>>,
    nodes: Vec<Node<'a>>,
    objects: Vec<(Key, Arc<Object>)>,
}

/// Every program that can be made from the named and provided files and some of `others`.
pub fn programs<'a>(
    finder: Finder<'a>,
    named: Option<&'a NamedSet<'a>>,
    others: &[&'a File],
) -> Result<Vec<Recipe>, Fault> {
    let mut graph = Graph { finder, named, nodes: Vec::new(), objects: Vec::new() };
    match others {
        [] => return Ok(Vec::new()),
        [only] if named.is_none() => {
            let recipe = graph.recipe(only.folder(), &[only]);
            let has_main = recipe.sources.iter().any(|source| scan::has_main(&source.file.bytes));
            return Ok(has_main.then_some(recipe).into_iter().collect());
        }
        _ => graph.compile(&others[..others.len().min(MOST_FILES)])?,
    }
    let fixed: Vec<&Node> = graph.nodes.iter().filter(|node| node.file.is_none()).collect();
    let mut starts: Vec<(&str, Vec<&Node>)> = Vec::new();
    if fixed.iter().any(|node| node.has_main) {
        // Any folder could be the one whose files complete it.
        for folder in others.iter().map(|file| named.map_or(file.folder(), |set| &set.folder)) {
            if starts.iter().all(|(known, _)| *known != folder) {
                starts.push((folder, fixed.clone()));
            }
        }
    } else {
        let mains = graph.nodes.iter().filter(|node| node.has_main);
        starts.extend(mains.filter_map(|main| Some((main.file?.folder(), [&fixed[..], &[main]].concat()))));
    }

    let mut programs: Vec<Recipe> = Vec::new();
    for (folder, start) in starts.into_iter().take(MOST_ATTEMPTS) {
        let mut sets = Vec::new();
        graph.complete(folder, start, &mut sets);
        for set in sets {
            let recipe =
                graph.with_what_is_broken(folder, set.iter().filter_map(|node| node.file).collect())?;
            if programs.iter().all(|known| known.student_files() != recipe.student_files()) {
                programs.push(recipe);
            }
        }
    }
    Ok(programs)
}

/// Whether `file` is the code behind a header that has none in the recipe.
pub fn is_companion(file: &File, recipe: &Recipe) -> bool {
    let is_namesake =
        |other: &&File| names::is_variation(names::stem(file.name()), names::stem(other.name()));
    let mut namesakes = recipe.files().filter(is_namesake).peekable();
    namesakes.peek().is_some() && namesakes.all(|other| Kind::of(other) == Kind::Header)
}

impl<'a> Graph<'a> {
    fn recipe(&self, folder: &str, files: &[&'a File]) -> Recipe {
        let mut picks: Vec<Pick> = files.iter().map(|file| self.finder.pick(file)).collect();
        // The order of `g++ *.cpp`.
        picks.sort_by(|a, b| a.path.cmp(&b.path));
        picks.splice(0..0, self.named.iter().flat_map(|set| set.picks.clone()));
        let root = self.named.map_or(folder, |set| &set.folder);
        Recipe { objects: self.objects.clone(), ..includes::recipe(self.finder, root, &picks) }
    }

    fn compile(&mut self, files: &[&'a File]) -> Result<(), Fault> {
        let fixed = self.recipe(files[0].folder(), &[]);
        let alone: Vec<Recipe> = files.iter().map(|file| self.recipe(file.folder(), &[file])).collect();
        let mut units: Vec<(&Recipe, &Source)> =
            fixed.unit_sources().map(|source| (&fixed, source)).collect();
        let mut owners: Vec<Option<&File>> = vec![None; units.len()];
        for (file, recipe) in files.iter().zip(&alone) {
            if let Some(source) =
                recipe.unit_sources().find(|source| source.student_path() == Some(&file.path))
            {
                units.push((recipe, source));
                owners.push(Some(file));
            }
        }
        let compiled = native::compile_all(self.finder.builder, &units, Variant::Plain)?;
        for ((file, (_, source)), (key, object)) in owners.into_iter().zip(units).zip(compiled) {
            let symbols = object.as_ref().ok().and_then(|object| Symbols::of(&object.bytes));
            let has_main = symbols
                .as_ref()
                .map_or_else(|| scan::has_main(&source.file.bytes), |symbols| symbols.defines("main"));
            self.nodes.push(Node { file, symbols, has_main });
            self.objects.extend(object.ok().map(|object| (key, object)));
        }
        Ok(())
    }

    /// Adds files to `chosen` until none can supply anything more, in each way that is as near as any.
    fn complete<'n>(&'n self, folder: &str, chosen: Vec<&'n Node<'a>>, sets: &mut Vec<Vec<&'n Node<'a>>>) {
        let have: Vec<&Symbols> = chosen.iter().filter_map(|node| node.symbols.as_ref()).collect();
        let mut needed = have
            .iter()
            .flat_map(|symbols| &symbols.needed)
            .filter(|name| !is_standard(name) && !have.iter().any(|symbols| symbols.defines(name)));
        let suppliers = needed.find_map(|name| {
            let supplies = |node: &&Node| {
                !node.has_main && node.symbols.as_ref().is_some_and(|symbols| symbols.defines(name))
            };
            Some(self.nodes.iter().filter(supplies).collect::<Vec<_>>())
                .filter(|suppliers| !suppliers.is_empty())
        });
        let Some(mut suppliers) = suppliers else { return sets.push(chosen) };
        // A file that clashes is a last resort, so that the build can name the clash.
        let cost = |node: &Node| {
            let clashes = node
                .symbols
                .as_ref()
                .is_some_and(|own| have.iter().any(|symbols| !symbols.strong.is_disjoint(&own.strong)));
            (clashes, node.file.map(|file| names::distance(folder, &file.path)))
        };
        let least = suppliers.iter().map(|node| cost(node)).min();
        suppliers.retain(|node| Some(cost(node)) == least);
        for supplier in suppliers {
            if sets.len() < MOST_CANDIDATES {
                self.complete(folder, [&chosen[..], &[supplier]].concat(), sets);
            }
        }
    }

    /// If `files` do not build, a file that does not compile may be what they lack. With it in the
    /// recipe, the student sees its error and not a list of undefined names.
    fn with_what_is_broken(&self, folder: &str, mut files: Vec<&'a File>) -> Result<Recipe, Fault> {
        let recipe = self.recipe(folder, &files);
        let used = recipe.student_files();
        let broken = self
            .nodes
            .iter()
            .filter(|node| node.symbols.is_none() && !node.has_main)
            .filter_map(|node| node.file);
        let mut broken: Vec<&File> = broken.filter(|file| !used.contains(&file.path)).collect();
        let start_is_broken = self
            .nodes
            .iter()
            .any(|node| node.symbols.is_none() && node.file.is_none_or(|file| files.contains(&file)));
        if (broken.is_empty() && !start_is_broken) || self.finder.failure(&recipe)?.is_none() {
            return Ok(recipe);
        }
        if start_is_broken {
            // Nothing is known of what it needs, but the rules and the export want the whole program.
            let others = self.nodes.iter().filter(|node| !node.has_main).filter_map(|node| node.file);
            broken = others.filter(|file| !used.contains(&file.path)).collect();
        }
        let unlikeliness = |file: &File| {
            (
                !is_companion(file, &recipe),
                names::distance(folder, &file.path),
                names::leftover_signs(file.name()),
            )
        };
        let least = broken.iter().map(|file| unlikeliness(file)).min();
        files.extend(broken.into_iter().filter(|file| Some(unlikeliness(file)) == least));
        Ok(self.recipe(folder, &files))
    }
}

/// Whether a mangled name is the C++ library's. A leftover may hold a copy of one of its templates.
fn is_standard(name: &str) -> bool {
    ["_ZSt", "_ZNSt", "_ZNKSt", "_ZNS", "_ZN9__gnu_cxx"].iter().any(|start| name.starts_with(start))
}
