//! Files, functions and classes that the handout asks for.

use super::code::{Certainty, Item, Program};
use super::report::{broken, doubtful, quoted};
use crate::build::Source;
use crate::config::program::Language;
use crate::config::rules::Name;
use crate::files::File;
use crate::results::Finding;
use crate::text;

/// `None` when the names belong to another language than the program's.
pub fn files(names: &[String], language: Language, sources: &[Source]) -> Option<Vec<Finding>> {
    let wanted: Vec<File> = names.iter().map(|name| File::new(name, [])).collect();
    let graded = || sources.iter().map(|source| &source.file);
    let is_same_kind = |wanted: &File| graded().any(|file| file.extension() == wanted.extension());
    if !language.is_c_family() && !wanted.iter().any(is_same_kind) {
        return None;
    }
    let is_missing = |wanted: &&File| !graded().any(|file| file.name().eq_ignore_ascii_case(wanted.name()));
    let missing: Vec<&str> = wanted.iter().filter(is_missing).map(|file| file.path.as_str()).collect();
    if missing.is_empty() {
        return Some(Vec::new());
    }
    let own = sources.iter().filter_map(Source::student_path).take(8).map(|path| text::snippet(path, 80));
    let message = format!(
        "The assignment asks for {}, but the graded program is made of {}.",
        text::list(missing),
        text::list(own)
    );
    Some(vec![broken("missing-file", message)])
}

pub fn functions(names: &[Name], program: &Program) -> Vec<Finding> {
    absences("missing-function", "define", names, program, |name| {
        let (scope, last) = name.parts();
        let definitions =
            program.named(last).iter().map(|&id| &program.items[id]).filter(|item| item.is_function());
        let matches = |item: &Item| {
            if scope.is_some() { item.scope == scope } else { program.class_of(item).is_none() }
        };
        let candidates = definitions.filter(|item| scope.is_none() || matches(item));
        candidates.map(|item| Certainty::unless(!matches(item))).max()
    })
}

pub fn classes(names: &[Name], program: &Program) -> Vec<Finding> {
    absences("unused-class", "use", names, program, |name| {
        let class = name.parts().1;
        let uses = |item: &Item| {
            item.classes_used.contains(&class) || item.library_names.iter().any(|used| used.name == class)
        };
        let users = program.live_items().filter(|(item, _)| program.owner(item) != Some(class) && uses(item));
        users.map(|_| Certainty::Certain).next()
    })
}

/// One finding for the names that are surely absent, and one for those that may be.
fn absences(
    kind: &str,
    verb: &str,
    names: &[Name],
    program: &Program,
    presence: impl Fn(&Name) -> Option<Certainty>,
) -> Vec<Finding> {
    let (mut absent, mut unsure) = (Vec::new(), Vec::new());
    for name in names {
        match presence(name) {
            Some(Certainty::Certain) => {}
            None if !program.is_unclear(name.parts().1) => absent.push(quoted(name.as_str())),
            _ => unsure.push(quoted(name.as_str())),
        }
    }
    let must = |names| format!("The program must {verb} {}", text::list(names));
    let findings = [
        (!absent.is_empty()).then(|| broken(kind, format!("{}, and does not.", must(&absent)))),
        (!unsure.is_empty())
            .then(|| doubtful(kind, format!("{}, and it is unclear whether it does.", must(&unsure)))),
    ];
    let location = program.main.and_then(|main| program.location(&program.items[main]));
    findings.into_iter().flatten().map(|finding| Finding { location: location.clone(), ..finding }).collect()
}
