//! Rust: compiled with `rustc` alone, so no build script runs and nothing is downloaded.

use super::program::{Product, Start};
use super::step::{Stop, argument, words};
use super::toolchain::executable_name;
use super::{Builder, Recipe};
use crate::config::program::Language;
use crate::files::File;
use crate::text;

const DEFAULT_EDITION: &str = "2021";

pub fn flags(builder: &Builder, recipe: &Recipe) -> Vec<String> {
    let mut flags = builder.assignment.flags.rust.clone();
    if !flags.iter().any(|flag| flag.starts_with("--edition")) {
        flags
            .push(format!("--edition={}", manifest(recipe, "edition").as_deref().unwrap_or(DEFAULT_EDITION)));
    }
    flags
}

/// A field of the package in the student's `Cargo.toml`.
fn manifest(recipe: &Recipe, field: &str) -> Option<String> {
    let file = recipe.files().find(|file| file.name() == "Cargo.toml")?;
    let manifest: toml::Table = text::decode(&file.bytes).parse().ok()?;
    Some(manifest.get("package")?.get(field)?.as_str()?.to_owned())
}

pub fn build(builder: &Builder, recipe: &Recipe) -> Result<Product, Stop> {
    let mut rustc = builder.toolchains.get(Language::Rust)?.launch();
    rustc.args.extend(flags(builder, recipe).into_iter().map(Into::into));
    if cfg!(unix) {
        let linker = builder.toolchains.get(Language::C)?;
        rustc.args.push(format!("-Clinker={}", linker.program.display()).into());
        rustc.readable.extend(linker.readable.iter().cloned());
    }
    let mut files: Vec<File> = recipe.files().cloned().collect();
    let program = executable_name("mazegrade-program");
    let mut args =
        words(["--crate-name=program", "-Cstrip=debuginfo", "-o", &program, &argument(&recipe.entry().path)]);
    let mut log = String::new();

    // A Cargo package may keep most of its code in a library of the same name.
    let library = recipe.units.iter().skip(1).find(|unit| unit.rsplit('/').next() == Some("lib.rs"));
    if let Some((library, name)) = library.zip(manifest(recipe, "name")) {
        let name = name.replace('-', "_");
        let archive = "libmazegrade.rlib";
        let library_args =
            words(["--crate-type=rlib", &format!("--crate-name={name}"), "-o", archive, &argument(library)]);
        let (archive_file, warnings) = builder.make(&rustc, &library_args, &files, archive)?;
        files.push(archive_file);
        log = warnings;
        args.push(format!("--extern={name}={archive}"));
    }
    let (file, warnings) = builder.make(&rustc, &args, &files, &program)?;
    Ok(Product {
        files: vec![File { executable: true, ..file }],
        start: Start::Binary(program),
        log: log + &warnings,
    })
}
