//! C and C++: each file is compiled by itself, and then the objects are linked.

mod compile;
mod link;
mod preamble;
mod precompiled;
mod statically;
mod symbols;

use std::sync::Arc;

pub use compile::{Object, compile_all};
pub use symbols::Symbols;

use super::builder::PerToolchain;
use super::kind::Kind;
use super::program::Product;
use super::step::Stop;
use super::{Builder, Recipe, Variant, diagnostics};
use crate::config::program::Language;
use crate::exec::Launch;
use crate::fault::Fault;

const SANITIZERS: [&str; 3] = ["-fsanitize=address,undefined", "-g", "-fno-omit-frame-pointer"];

/// How GCC and Clang report an include that is not there, which may be one for the student to write.
const MISSING_FILE: [&str; 2] = ["No such file or directory", "file not found"];

/// What has been learnt about making builds faster on this machine.
#[derive(Default)]
pub struct Shortcuts {
    headers: precompiled::Headers,
    c_library: statically::CLibrary,
    linkers: PerToolchain<Result<Option<usize>, Fault>>,
}

pub fn build(builder: &Builder, recipe: &Recipe, variant: Variant) -> Result<Product, Stop> {
    let units: Vec<_> = recipe.unit_sources().map(|source| (recipe, source)).collect();
    let mut objects = Vec::new();
    for ((_, source), (_, object)) in units.iter().zip(compile_all(builder, &units, variant)?) {
        match object {
            Ok(object) => objects.push(object),
            Err(rejection)
                if compile::is_all_provided(builder, recipe, source)?
                    && !rejection.log.contains(MISSING_FILE[0])
                    && !rejection.log.contains(MISSING_FILE[1]) =>
            {
                return Err(diagnostics::provided_code_fault(recipe, &rejection).into());
            }
            Err(rejection) => return Err(Stop::Rejected(rejection)),
        }
    }
    link::quickly(builder, recipe, &objects, variant)
}

/// With no shortcut, and on the calling thread alone.
pub fn build_plainly(builder: &Builder, recipe: &Recipe, variant: Variant) -> Result<Product, Stop> {
    let objects =
        recipe.unit_sources().map(|source| compile::plainly(builder, recipe, source, variant).map(Arc::new));
    link::with(builder, recipe, &objects.collect::<Result<Vec<_>, _>>()?, variant, &[])
}

pub fn flags(builder: &Builder, language: Language, variant: Variant) -> Vec<String> {
    let mut flags = builder.assignment.flags.of(language).to_vec();
    if variant == Variant::Sanitized {
        flags.extend(SANITIZERS.map(String::from));
    }
    flags
}

pub fn has_c_unit(recipe: &Recipe) -> bool {
    recipe.units.iter().any(|unit| Kind::of_name(unit) == Kind::Source(Language::C))
}

/// Starts the compiler driver, with none of the assignment's flags yet.
fn driver(builder: &Builder, language: Language) -> Result<Launch, Fault> {
    let toolchain = builder.toolchains.get(language)?;
    let mut launch = toolchain.launch();
    if toolchain.is_clang() && language == Language::Cpp {
        // `clang++` is a link to `clang`, and we start the target of the link.
        launch.args.push("--driver-mode=g++".into());
    }
    // Plain quotes in messages, and the same `__DATE__` on every day.
    launch.env.extend(
        [("LC_ALL", "C"), ("SOURCE_DATE_EPOCH", "946684800")]
            .map(|(name, value)| (name.into(), value.into())),
    );
    Ok(launch)
}

/// Flags for the linker, which go after the objects and which Clang warns about when compiling.
fn is_for_linker(flag: &str) -> bool {
    ["-l", "-L", "-Wl,", "-fuse-ld", "-static"].iter().any(|start| flag.starts_with(start))
}
