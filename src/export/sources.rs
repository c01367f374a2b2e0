//! Each student's graded files, laid out for similarity checkers.

use std::collections::{BTreeMap, HashSet};

use super::Bundle;
use crate::build::Kind;
use crate::config::program::Language;
use crate::engine::{Grader, Withheld};
use crate::files::File;
use crate::intake::Entry;
use crate::policy::Policy;
use crate::text;

/// One student's own code.
pub struct Work {
    id: String,
    language: Language,
    files: Vec<File>,
}

impl Work {
    /// The graded files as they were handed in, or why there is nothing to compare.
    pub fn of(entry: &Entry, grader: &Grader<'_>, policy: &Policy) -> Result<Result<Self, String>, Withheld> {
        let recipe = match grader.resolve(grader.contents(entry, Some(policy))?)?.subject {
            Ok(subject) => subject.recipe,
            Err(report) => return Ok(Err(report.error.map(|error| error.message).unwrap_or_default())),
        };
        // Staff repairs are not the student's writing, and would make two students look alike.
        let handed_in = entry.load()?.files;
        let files = flattened(recipe.sources.iter().filter_map(|source| {
            let path = source.student_path()?;
            let original = handed_in.iter().find(|file| file.path == path)?;
            Some(File::new(&source.file.path, original.bytes.clone()))
        }));
        if files.is_empty() {
            return Ok(Err("none of the graded files is the student's own source code".to_owned()));
        }
        Ok(Ok(Self { id: entry.id.clone(), language: recipe.language, files }))
    }
}

pub fn pack(class: &[Work], provided: &[File]) -> anyhow::Result<Bundle> {
    let mut bundle = Bundle::default();
    let provided = flattened(provided.iter().cloned());
    provided.iter().for_each(|file| bundle.add("provided/", file.clone()));
    let mut by_parser: BTreeMap<Parser, Vec<&Work>> = BTreeMap::new();
    for work in class {
        work.files.iter().for_each(|file| bundle.add(&format!("students/{}/", work.id), file.clone()));
        if let Some(parser) = Parser::of(work.language) {
            by_parser.entry(parser).or_default().push(work);
        }
    }
    for (parser, class) in by_parser {
        pack_for_dolos(&mut bundle, parser, &class, &provided)?;
    }
    Ok(bundle)
}

/// The text files as UTF-8, in one folder, under names that differ in any letter case.
fn flattened(files: impl Iterator<Item = File>) -> Vec<File> {
    let mut taken = HashSet::new();
    let mut flat = Vec::new();
    for file in files {
        let code = text::decode(&file.bytes);
        if code.contains('\0') {
            continue;
        }
        let mut name = file.name().to_owned();
        let mut copy = 1;
        while !taken.insert(name.to_lowercase()) {
            copy += 1;
            name = format!("{copy}-{}", file.name());
        }
        flat.push(File::new(name, code.as_bytes()));
    }
    flat
}

/// A language as Dolos knows it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Parser {
    language: Language,
    name: &'static str,
    extension: &'static str,
    comment: &'static str,
}

impl Parser {
    fn of(language: Language) -> Option<Self> {
        let (language, name, extension, comment) = match language {
            // Together, so that renaming a file from .c to .cpp hides nothing.
            Language::C | Language::Cpp => (Language::Cpp, "cpp", "cpp", "//"),
            Language::Python => (language, "python", "py", "#"),
            Language::Java => (language, "java", "java", "//"),
            Language::Rust => (language, "rust", "rs", "//"),
            Language::Executable => return None,
        };
        Some(Self { language, name, extension, comment })
    }

    /// The code that this parser reads, as one file.
    fn join(self, stem: &str, files: &[File]) -> File {
        let is_code = |kind: Kind| kind != Kind::Other && kind.suits(self.language);
        let mut joined = Vec::new();
        for file in files.iter().filter(|file| is_code(Kind::of(file))) {
            joined.extend(format!("{} File: {}\n", self.comment, text::visible(&file.path)).bytes());
            joined.extend(file.bytes.iter().chain(b"\n"));
        }
        File::new(format!("{stem}.{}", self.extension), joined)
    }
}

/// Dolos compares single files of one language, and takes one file of provided code.
fn pack_for_dolos(
    bundle: &mut Bundle,
    parser: Parser,
    class: &[&Work],
    provided: &[File],
) -> anyhow::Result<()> {
    let folder = format!("dolos/{}/", parser.name);
    let students =
        class.iter().map(|work| (parser.join(&format!("students/{}", work.id), &work.files), false));
    let template = Some(parser.join("provided", provided)).filter(|file| !file.bytes.is_empty());
    let mut index = csv::Writer::from_writer(Vec::new());
    index.write_record(["filename", "ignored"])?;
    for (file, is_ignored) in students.chain(template.map(|file| (file, true))) {
        index.serialize((&file.path, is_ignored))?;
        bundle.add(&folder, file);
    }
    bundle.add(&folder, File::new("info.csv", index.into_inner()?));
    Ok(())
}
