//! Compiles one file, through the object cache.

use std::sync::Arc;

use bstr::ByteSlice;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::preamble::Preamble;
use super::precompiled::Request;
use super::{driver, flags, is_for_linker};
use crate::build::builder::with_files;
use crate::build::kind::Kind;
use crate::build::step::{Rejection, Stop, argument, words};
use crate::build::{Builder, Recipe, Source, Variant, scan};
use crate::cache::{Key, KeyBuilder};
use crate::config::program::Language;
use crate::exec::Launch;
use crate::fault::Fault;
use crate::files::File;

const OBJECT: &str = "mazegrade-object.o";

#[derive(Debug, Serialize, Deserialize)]
pub struct Object {
    pub bytes: Arc<[u8]>,
    pub log: String,
}

pub type Compiled = Result<Arc<Object>, Rejection>;

/// One file to compile.
struct Unit<'a> {
    builder: &'a Builder<'a>,
    recipe: &'a Recipe,
    file: &'a File,
    language: Language,
    variant: Variant,
    /// The compiler, with the flags that all files of this language share.
    compiler: Launch,
    args: Vec<String>,
    /// Covers everything but the files.
    key: KeyBuilder,
}

/// Compiles files in parallel, each among the other files of its recipe.
pub fn compile_all(
    builder: &Builder,
    units: &[(&Recipe, &Source)],
    variant: Variant,
) -> Result<Vec<(Key, Compiled)>, Fault> {
    let mut work = Vec::new();
    for (recipe, source) in units {
        let unit = Unit::new(builder, recipe, source, variant)?;
        let files = unit.mentioned_files();
        let key = with_files(unit.key.clone(), &files).finish();
        let known = unit.look_up(key);
        // Every request is in before the first is served, so that one submission can justify a header.
        let request = if known.is_none() { unit.request_header(&files)? } else { None };
        work.push((unit, files, key, known, request));
    }
    work.into_par_iter()
        .with_max_len(1)
        .map(|(unit, files, key, known, request)| {
            Ok((key, known.map_or_else(|| unit.compile(key, files, request), Ok)?))
        })
        .collect()
}

pub fn plainly(
    builder: &Builder,
    recipe: &Recipe,
    source: &Source,
    variant: Variant,
) -> Result<Object, Stop> {
    Unit::new(builder, recipe, source, variant)?.plainly()
}

/// Whether nothing of the student's goes into compiling `source`.
pub fn is_all_provided(builder: &Builder, recipe: &Recipe, source: &Source) -> Result<bool, Fault> {
    let files = Unit::new(builder, recipe, source, Variant::Plain)?.mentioned_files();
    Ok(files
        .iter()
        .all(|file| recipe.source(&file.path).is_some_and(|source| source.student_path().is_none())))
}

impl<'a> Unit<'a> {
    fn new(
        builder: &'a Builder<'a>,
        recipe: &'a Recipe,
        source: &'a Source,
        variant: Variant,
    ) -> Result<Self, Fault> {
        let file = &source.file;
        let language = Kind::of(file).language().unwrap_or(recipe.language);
        let mut compiler = driver(builder, language)?;
        let mut shared = flags(builder, language, variant);
        shared.retain(|flag| !is_for_linker(flag));
        shared.push("-pipe".into());
        if cfg!(target_os = "linux") {
            // Keeps the scratch folder's name out of debugging information, and so out of reports.
            compiler.env.push(("PWD".into(), "/proc/self/cwd".into()));
            shared.push("-fdebug-prefix-map=/proc/self/cwd=.".into());
        }
        compiler.args.extend(shared.into_iter().map(Into::into));

        // `#include <own.h>` finds the student's header, but never in place of a standard one.
        let mut args = words(["-idirafter", &format!("./{}", recipe.root), "-c", "-o", OBJECT]);
        if builder.assignment.driver.is_some() && source.student_path().is_some() {
            // The linker drops what the driver never reaches, and with it any need for later files.
            args.extend(words(["-ffunction-sections", "-fdata-sections"]));
            if scan::words(&file.bytes).any(|word| word == "main") {
                // Only the real `main` may go without a prototype or a `return`.
                let unique = &Key::builder("main").bytes(&file.path).finish().hex()[..8];
                args.extend([
                    format!("-Dmain=student_main_{unique}"),
                    "-Wno-return-type".into(),
                    "-Wno-missing-declarations".into(),
                ]);
            }
        }
        args.extend(words(["-x", language.name(), &argument(&file.path)]));
        let key =
            builder.start_key("object").value(&(builder.toolchains.get(language)?, &compiler.args, &args));
        Ok(Self { builder, recipe, file, language, variant, compiler, args, key })
    }

    /// The file, and every file whose name appears in it, in the flags or in another such file.
    ///
    /// Only these are put in the build folder, so no other can have had an effect on the object.
    fn mentioned_files(&self) -> Vec<File> {
        let flags = self.builder.assignment.flags.of(self.language).join(" ");
        let everything = self.flags_redirect_includes();
        let (mut mentioned, mut others): (Vec<&File>, Vec<&File>) = self
            .recipe
            .files()
            .partition(|file| everything || file.path == self.file.path || flags.contains(file.name()));
        let mut read = 0;
        while let Some(&file) = mentioned.get(read) {
            // Macros can assemble a name, and the absence of a file need not be an error.
            let anything = file.bytes.contains_str("__has_include")
                || scan::includes(&file.bytes).any(|include| include == scan::Include::Computed);
            mentioned
                .extend(others.extract_if(.., |other| anything || file.bytes.contains_str(other.name())));
            read += 1;
        }
        mentioned.sort_by_key(|file| &file.path);
        mentioned.into_iter().cloned().collect()
    }

    /// Whether the flags may put other code, or other headers, ahead of the standard ones.
    fn flags_redirect_includes(&self) -> bool {
        let starts = ["-I", "-i", "--include", "-Wp,", "-X", "@", "-fmodule"];
        self.builder
            .assignment
            .flags
            .of(self.language)
            .iter()
            .any(|flag| starts.iter().any(|start| flag.starts_with(start)))
    }

    /// The key of a plain compilation, which sees every file.
    fn plain_key(&self) -> Key {
        with_files(self.key.clone().bytes("plain"), self.recipe.files()).finish()
    }

    fn look_up(&self, key: Key) -> Option<Compiled> {
        if let Some((_, object)) = self.recipe.objects.iter().find(|(known, _)| *known == key) {
            return Some(Ok(object.clone()));
        }
        let cache = self.builder.shortcuts.as_ref().map(|_| self.builder.cache)?;
        cache.get(key).or_else(|| cache.get(self.plain_key()))
    }

    fn request_header(&self, files: &[File]) -> Result<Option<Request>, Fault> {
        let Some(shortcuts) = &self.builder.shortcuts else { return Ok(None) };
        let toolchain = self.builder.toolchains.get(self.language)?;
        if self.language != Language::Cpp || toolchain.is_clang() || self.flags_redirect_includes() {
            return Ok(None);
        }
        let key = self.builder.start_key("precompiled header").value(&(toolchain, &self.compiler.args));
        Ok(shortcuts.headers.request(self.builder.cache, key, Preamble::of(self.file, files)))
    }

    fn compile(&self, key: Key, mut files: Vec<File>, request: Option<Request>) -> Result<Compiled, Fault> {
        let plainly = || Ok(self.builder.blame(self.plainly(), self.language, self.variant)?.map(Arc::new));
        if self.builder.shortcuts.is_none() {
            return plainly();
        }
        let cache = self.builder.cache;
        let sees_everything = files.len() == self.recipe.files().count();
        let mut compiler = self.compiler.clone();
        if let Some(request) = request {
            request.serve(self.builder, &mut compiler, &mut files);
        }
        let is_shortcut = compiler != self.compiler || !sees_everything;
        if is_shortcut && let Ok(object) = self.run(&compiler, &files) {
            let compiled = Ok(Arc::new(object));
            cache.put(key, &compiled);
            return Ok(compiled);
        }
        let compiled = plainly()?;
        if !compiled.as_ref().is_err_and(|rejection| rejection.stalled) {
            cache.put(if sees_everything { key } else { self.plain_key() }, &compiled);
        }
        Ok(compiled)
    }

    fn plainly(&self) -> Result<Object, Stop> {
        self.run(&self.compiler, &self.recipe.files().cloned().collect::<Vec<_>>())
    }

    fn run(&self, compiler: &Launch, files: &[File]) -> Result<Object, Stop> {
        let (object, log) = self.builder.make(compiler, &self.args, files, OBJECT)?;
        Ok(Object { bytes: object.bytes, log })
    }
}
