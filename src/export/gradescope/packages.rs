//! The Ubuntu packages that an assignment needs.

use std::collections::BTreeSet;
use std::str::FromStr;

use crate::config::program::{Command, Language};
use crate::engine::Grader;
use crate::export::course;

/// Programs that a `build` or `run` command may call, and their packages in Ubuntu 22.04.
const TOOLS: [(&[&str], &[&str]); 9] = [
    (&["gcc", "cc"], packages_of(Language::C)),
    (&["g++", "c++"], packages_of(Language::Cpp)),
    (&["python3", "python"], packages_of(Language::Python)),
    (&["java", "javac", "jar"], packages_of(Language::Java)),
    (&["rustc"], packages_of(Language::Rust)),
    (&["cargo"], &["cargo"]),
    (&["clang", "clang++"], &["clang"]),
    (&["make"], &["make"]),
    (&["cmake"], &["cmake", "make"]),
];

/// The name of an Ubuntu package, which is safe in a shell script without quotes.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Package(String);

impl Package {
    pub fn name(&self) -> &str {
        &self.0
    }
}

impl FromStr for Package {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
        if name.starts_with(is_plain) && name.chars().all(|c| is_plain(c) || "+-.".contains(c)) {
            Ok(Self(name.to_owned()))
        } else {
            Err("write the name of one Ubuntu package, such as python3-numpy")
        }
    }
}

/// What the accepted languages, the checker and the instructor's commands need, and `extra`, in order.
pub fn needed(grader: &Grader<'_>, extra: &[Package]) -> anyhow::Result<Vec<Package>> {
    let checker = course::checker(grader)?.map(|recipe| recipe.language);
    let languages = grader.builder.accepted().iter().copied().chain(checker);
    let mut names: Vec<&str> = languages.flat_map(packages_of).copied().collect();

    let settings = grader.settings();
    let parts = settings.build.iter().chain(&settings.run).flat_map(|command| match command {
        Command::Words(words) => &words[..],
        Command::Shell(line) => std::slice::from_ref(line),
    });
    for word in parts.flat_map(|part| part.split(|c: char| c.is_whitespace() || ";&|()=\"'`".contains(c))) {
        names.extend(TOOLS.iter().filter(|(tools, _)| tools.contains(&word)).flat_map(|(_, names)| *names));
    }
    let packages = names.into_iter().map(|name| Package(name.to_owned())).chain(extra.iter().cloned());
    Ok(BTreeSet::from_iter(packages).into_iter().collect())
}

const fn packages_of(language: Language) -> &'static [&'static str] {
    match language {
        Language::C => &["gcc", "libc6-dev"],
        Language::Cpp => &["g++"],
        Language::Python => &["python3"],
        Language::Java => &["openjdk-17-jdk-headless"],
        Language::Rust => &["rustc"],
        Language::Executable => &[],
    }
}
