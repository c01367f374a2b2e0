//! Builds recipes, through the cache.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use serde::{Deserialize, Serialize};

use super::find::{Author, Wanted};
use super::program::Product;
use super::step::{Rejection, Stop};
use super::{Program, Recipe, Search, Toolchain, Toolchains};
use super::{commands, diagnostics, executable, find, java, native, python, rust};
use crate::cache::{Cache, Key, KeyBuilder};
use crate::config::Assignment;
use crate::config::program::Language;
use crate::exec::{Limits, Runner};
use crate::fault::Fault;
use crate::files::File;
use crate::results;

/// Room for a precompiled header, the largest thing that a build makes.
const OUTPUT_LIMIT: u64 = 256 << 20;
const DISK_LIMIT: u64 = 1 << 30;
const STACK_LIMIT: u64 = 64 << 20;
const PROCESS_LIMIT: u32 = 128;
const THREAD_LIMIT: u32 = 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Variant {
    Plain,
    /// With AddressSanitizer and UndefinedBehaviorSanitizer.
    Sanitized,
}

#[derive(Debug)]
pub struct Built {
    pub report: results::Build,
    /// `None` for a failed build.
    pub program: Option<Program>,
    /// False after a wall-clock kill.
    pub cacheable: bool,
}

/// Finds and builds the programs of one assignment. Any number of threads may share it.
pub struct Builder<'a> {
    pub(super) assignment: Assignment,
    pub(super) wanted: Wanted,
    pub(super) runner: &'a dyn Runner,
    pub(super) cache: &'a Cache,
    pub(super) toolchains: &'a Toolchains<'a>,
    pub(super) limits: Limits,
    /// `None` builds everything the plain way.
    pub(super) shortcuts: Option<native::Shortcuts>,
    health: PerToolchain<Result<(), Fault>>,
}

impl<'a> Builder<'a> {
    pub fn new(
        assignment: &Assignment,
        runner: &'a dyn Runner,
        cache: &'a Cache,
        toolchains: &'a Toolchains<'a>,
    ) -> Result<Self, Fault> {
        let limits = Limits {
            cpu: assignment.build_time_limit.0,
            memory: assignment.build_memory_limit.0,
            output: OUTPUT_LIMIT,
            disk: DISK_LIMIT,
            stack: STACK_LIMIT,
            processes: PROCESS_LIMIT,
            threads: THREAD_LIMIT,
        };
        Ok(Self {
            wanted: Wanted::read(assignment)?,
            assignment: assignment.clone(),
            runner,
            cache,
            toolchains,
            limits,
            shortcuts: cfg!(target_os = "linux").then(native::Shortcuts::default),
            health: PerToolchain::default(),
        })
    }

    /// A builder for the instructor's own programs, to which the students' settings do not apply.
    pub fn for_checker(
        assignment: &Assignment,
        runner: &'a dyn Runner,
        cache: &'a Cache,
        toolchains: &'a Toolchains<'a>,
    ) -> Result<Self, Fault> {
        let assignment = Assignment {
            sources: Vec::new(),
            provided: Vec::new(),
            accept: None,
            guess: true,
            driver: None,
            build: None,
            run: None,
            ..assignment.clone()
        };
        let mut builder = Self::new(&assignment, runner, cache, toolchains)?;
        builder.wanted.author = Author::Instructor;
        Ok(builder)
    }

    /// The same builder with no precompiled headers, object cache, static linking or faster linker.
    pub fn without_shortcuts(self) -> Self {
        Self { shortcuts: None, ..self }
    }

    /// The instructor's files under the names that they are built with. A driver is the last.
    pub fn provided(&self) -> &[File] {
        &self.wanted.provided
    }

    /// What students may hand in.
    pub fn accepted(&self) -> &[Language] {
        &self.wanted.accepted
    }

    /// Works out which of a submission's files make a program.
    pub fn find(&self, files: &[File]) -> Result<Search, Fault> {
        find::search(self, files)
    }

    pub fn can_sanitize(&self, recipe: &Recipe) -> bool {
        // MinGW has no sanitizer runtimes.
        recipe.language.is_c_family() && !self.has_commands() && !cfg!(windows)
    }

    /// A digest of everything that decides what [`Self::build`] makes and how it is started.
    pub fn key(&self, recipe: &Recipe, variant: Variant) -> Result<Key, Fault> {
        let settings = &self.assignment;
        let origins: Vec<Option<&str>> = recipe.sources.iter().map(|source| source.student_path()).collect();
        let key = self
            .start_key("build")
            .value(&(
                recipe.language,
                variant,
                &recipe.units,
                origins,
                self.tools(recipe)?,
                self.flags(recipe, variant),
            ))
            .value(&(
                &settings.flags,
                &settings.build,
                &settings.run,
                settings.driver.is_some(),
                self.shortcuts.is_some(),
            ))
            .value(&settings.time_allowance.of(recipe.language))
            // The JVM is told its limits when it starts.
            .value(
                &(recipe.language == Language::Java).then_some((settings.memory_limit, settings.stack_limit)),
            );
        Ok(with_files(key, recipe.files()).finish())
    }

    pub fn build(&self, recipe: &Recipe, variant: Variant) -> Result<Built, Fault> {
        let toolchain = self.tools(recipe)?.first().map(|tool| tool.version.clone());
        let mut report = results::Build {
            language: recipe.language.name().into(),
            files: recipe.student_files(),
            toolchain: toolchain.unwrap_or_default(),
            flags: self.flags(recipe, variant),
            ..results::Build::default()
        };
        match self.product(recipe, variant)? {
            Ok(product) => {
                report.log = diagnostics::log(recipe, &product.log);
                let program = Program::stage(self, product, recipe.language, variant)?;
                Ok(Built { report, program: Some(program), cacheable: true })
            }
            Err(rejection) => {
                report.log = diagnostics::log(recipe, &rejection.log);
                report.error = Some(diagnostics::first_error(recipe, &rejection));
                Ok(Built { report, program: None, cacheable: !rejection.stalled })
            }
        }
    }

    pub(super) fn product(
        &self,
        recipe: &Recipe,
        variant: Variant,
    ) -> Result<Result<Product, Rejection>, Fault> {
        if variant == Variant::Sanitized && !self.can_sanitize(recipe) {
            return Err(Fault(
                "only C and C++ that mazegrade compiles itself can be built with sanitizers".into(),
            ));
        }
        // A ready-made program is its own product, so a copy in the cache would save nothing.
        let worth_caching = recipe.language != Language::Executable || self.assignment.build.is_some();
        let key = worth_caching.then(|| self.key(recipe, variant)).transpose()?;
        if let Some(known) = key.and_then(|key| self.cache.get(key)) {
            return Ok(known);
        }
        let product = self.blame(self.produce(recipe, variant), recipe.language, variant)?;
        if let Some(key) = key.filter(|_| !product.as_ref().is_err_and(|rejection| rejection.stalled)) {
            self.cache.put(key, &product);
        }
        Ok(product)
    }

    fn produce(&self, recipe: &Recipe, variant: Variant) -> Result<Product, Stop> {
        match recipe.language {
            _ if self.has_commands() => commands::build(self, recipe),
            Language::C | Language::Cpp => native::build(self, recipe, variant),
            Language::Python => python::build(self, recipe),
            Language::Java => java::build(self, recipe),
            Language::Rust => rust::build(self, recipe),
            Language::Executable => executable::build(recipe),
        }
    }

    /// Lets a failure count against the submission only if the toolchain can build a correct program.
    pub(super) fn blame<T>(
        &self,
        result: Result<T, Stop>,
        language: Language,
        variant: Variant,
    ) -> Result<Result<T, Rejection>, Fault> {
        match result {
            Ok(made) => Ok(Ok(made)),
            Err(Stop::Fault(fault)) => Err(fault),
            Err(Stop::Rejected(rejection)) => {
                self.health.get(language, variant, || self.build_trivial_program(language, variant))?;
                Ok(Err(rejection))
            }
        }
    }

    /// Other threads wait for this, so it must not use rayon.
    fn build_trivial_program(&self, language: Language, variant: Variant) -> Result<(), Fault> {
        let (name, text) = match language {
            _ if self.has_commands() => return Ok(()),
            Language::Executable => return Ok(()),
            Language::C => ("trivial.c", "#include <stdio.h>\nint main(void) { return puts(\"\") < 0; }\n"),
            Language::Cpp => {
                ("trivial.cpp", "#include <cstdio>\nint main() { return std::puts(\"\") < 0; }\n")
            }
            Language::Python => ("trivial.py", "pass\n"),
            Language::Java => {
                ("Trivial.java", "class Trivial { public static void main(String[] args) {} }\n")
            }
            Language::Rust => ("trivial.rs", "fn main() {}\n"),
        };
        let mut recipe = Recipe::own(language, name, text);
        // The flags may name a provided file.
        recipe.extras = self.wanted.provided.clone();
        let built = match language {
            Language::C | Language::Cpp => native::build_plainly(self, &recipe, variant),
            _ => self.produce(&recipe, variant),
        };
        match built {
            Ok(_) => Ok(()),
            Err(Stop::Fault(fault)) => Err(fault),
            Err(Stop::Rejected(rejection)) => Err(Fault(format!(
                "{} cannot build even a trivial {} program with the flags {:?}: {}; check `flags`, the build limits and the installation",
                self.toolchains.get(language)?.program.display(),
                language.title(),
                self.flags(&recipe, variant).join(" "),
                diagnostics::first_error(&recipe, &rejection).message,
            ))),
        }
    }

    pub(super) fn has_commands(&self) -> bool {
        self.assignment.build.is_some() || self.assignment.run.is_some()
    }

    /// A key that already covers the conditions under which build steps run.
    pub(super) fn start_key(&self, purpose: &str) -> KeyBuilder {
        Key::builder(purpose).value(&(self.limits, self.runner.protection().name()))
    }

    /// Every toolchain that a build uses, the main one first.
    fn tools(&self, recipe: &Recipe) -> Result<Vec<Toolchain>, Fault> {
        let languages = match recipe.language {
            _ if self.has_commands() => return commands::tools(self, recipe.language),
            Language::Executable => {
                return Ok(executable::interpreter(recipe.entry())?.into_iter().collect());
            }
            Language::Cpp if native::has_c_unit(recipe) => vec![Language::Cpp, Language::C],
            Language::Rust if cfg!(unix) => vec![Language::Rust, Language::C],
            language => vec![language],
        };
        languages.into_iter().map(|language| self.toolchains.get(language).cloned()).collect()
    }

    fn flags(&self, recipe: &Recipe, variant: Variant) -> Vec<String> {
        match recipe.language {
            _ if self.has_commands() => Vec::new(),
            Language::C | Language::Cpp => native::flags(self, recipe.language, variant),
            Language::Rust => rust::flags(self, recipe),
            language => self.assignment.flags.of(language).to_vec(),
        }
    }
}

pub(super) fn with_files<'f>(key: KeyBuilder, files: impl IntoIterator<Item = &'f File>) -> KeyBuilder {
    files.into_iter().fold(key, |key, file| key.value(&(&file.path, file.executable)).bytes(&file.bytes))
}

/// A fact about each way of compiling, worked out once.
pub(super) struct PerToolchain<T>(Mutex<HashMap<(Language, Variant), Slot<T>>>);

type Slot<T> = Arc<OnceLock<T>>;

impl<T> Default for PerToolchain<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> PerToolchain<T> {
    /// `work` must not use rayon: a worker that waits for it could be the one that it needs.
    pub fn get(&self, language: Language, variant: Variant, work: impl FnOnce() -> T) -> T {
        let slot =
            self.0.lock().expect("no panic under this lock").entry((language, variant)).or_default().clone();
        slot.get_or_init(work).clone()
    }
}
