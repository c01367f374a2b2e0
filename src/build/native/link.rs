//! Links objects: statically and with a fast linker where that changes nothing, else the plain way.

use std::sync::Arc;

use super::{Object, compile, driver, flags, is_for_linker};
use crate::build::program::{Product, Start};
use crate::build::step::{Stop, argument, words};
use crate::build::toolchain::executable_name;
use crate::build::{Builder, Recipe, Variant};
use crate::config::program::Language;
use crate::exec::{Collect, Ending, Job, Launch};
use crate::fault::Fault;
use crate::files::File;

/// Fastest first. A static program starts in under half the time of a dynamic one.
const STATIC_LINKERS: [&[&str]; 3] = [
    &["-static", "-s", "-fuse-ld=gold"],
    &["-static", "-s", "-fuse-ld=lld", "-Wl,--threads=1"],
    &["-static", "-s"],
];
const SANITIZED_LINKERS: [&[&str]; 1] = [&["-fuse-ld=gold"]];

/// Some pairs of linker and C library link happily and then crash at start-up or on an exception.
const TRIAL_C: &str =
    "#include <string.h>\nint main(int n, char **words) { return n != 1 || !strlen(words[0]); }\n";
const TRIAL_CPP: &str = "#include <cstring>\nint main(int n, char **words) {\n\
                         try { throw n; } catch (int m) { return m != 1 || !std::strlen(words[0]); }\n}\n";

pub fn quickly(
    builder: &Builder,
    recipe: &Recipe,
    objects: &[Arc<Object>],
    variant: Variant,
) -> Result<Product, Stop> {
    if let Some(shortcuts) = &builder.shortcuts
        && !builder.assignment.flags.of(recipe.language).iter().any(|flag| affects_linking(flag))
        && (variant == Variant::Sanitized
            || shortcuts.c_library.suits_static_linking(builder, recipe.language, objects))
        && let Ok(Some(choice)) = shortcuts
            .linkers
            .get(recipe.language, variant, || choose_linker(builder, recipe.language, variant))
        && let Ok(product) = with(builder, recipe, objects, variant, linkers(variant)[choice])
        && product.log == compiler_logs(objects)
    {
        return Ok(product);
    }
    with(builder, recipe, objects, variant, &[])
}

pub fn with(
    builder: &Builder,
    recipe: &Recipe,
    objects: &[Arc<Object>],
    variant: Variant,
    shortcut: &[&str],
) -> Result<Product, Stop> {
    // Static objects are constructed in link order, so it is always the recipe's order.
    let files: Vec<File> = recipe
        .units
        .iter()
        .zip(objects)
        .map(|(unit, object)| File::new(format!("{unit}.o"), object.bytes.clone()))
        .collect();
    let program = executable_name("program");
    let (last, mut args): (Vec<String>, Vec<String>) =
        flags(builder, recipe.language, variant).into_iter().partition(|flag| is_for_linker(flag));
    args.extend(shortcut.iter().map(|flag| (*flag).to_owned()));
    args.extend(files.iter().map(|file| argument(&file.path)));
    args.extend(last);
    args.extend(words(["-o", &program]));
    if recipe.language == Language::C && cfg!(unix) {
        args.push("-lm".into());
    }
    if builder.assignment.driver.is_some() {
        args.push(if cfg!(target_os = "macos") { "-Wl,-dead_strip" } else { "-Wl,--gc-sections" }.into());
    }
    let mut linker = driver(builder, recipe.language)?;
    if !shortcut.is_empty() {
        linker.args.push("-Wl,--build-id=none".into());
        // A quarter of a static link is page faults in the linker's heap. Huge pages spare most of them.
        linker
            .env
            .push(("GLIBC_TUNABLES".into(), "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216".into()));
        if !builder.toolchains.get(recipe.language)?.is_clang() {
            // The plugin for link-time optimisation would look at every object in the libraries.
            linker.args.push("-fno-use-linker-plugin".into());
        }
    }
    // The system's loader does not look where such a compiler keeps its libraries.
    if cfg!(target_os = "linux") && !shortcut.contains(&"-static") {
        let folders = linker.readable.iter().flat_map(|prefix| [prefix.join("lib64"), prefix.join("lib")]);
        linker.args.extend(folders.map(|folder| format!("-Wl,-rpath,{}", folder.display()).into()));
    }
    // The flags may name a provided library or object.
    let provided = builder.wanted.provided.iter().filter(|file| matches!(file.extension(), Some("a" | "o")));
    let files: Vec<File> = files.into_iter().chain(provided.cloned()).collect();
    let (file, log) = builder.make(&linker, &args, &files, &program)?;
    Ok(Product {
        files: vec![File { executable: true, ..file }],
        start: Start::Binary(program),
        log: compiler_logs(objects) + &log,
    })
}

fn compiler_logs(objects: &[Arc<Object>]) -> String {
    objects.iter().map(|object| &*object.log).collect()
}

fn linkers(variant: Variant) -> &'static [&'static [&'static str]] {
    match variant {
        Variant::Plain => &STATIC_LINKERS,
        Variant::Sanitized => &SANITIZED_LINKERS,
    }
}

/// Whether the instructor has a say in how programs are linked, which we then leave alone.
fn affects_linking(flag: &str) -> bool {
    let runtime =
        ["-fsanitize", "-fopenmp", "-flto", "-pg", "--coverage", "-pie", "-shared", "-rdynamic", "-X", "@"];
    flag != "-lm" && (is_for_linker(flag) || runtime.iter().any(|start| flag.starts_with(start)))
}

/// The first of [`linkers`] that makes a working program on this machine.
fn choose_linker(builder: &Builder, language: Language, variant: Variant) -> Result<Option<usize>, Fault> {
    let toolchain = builder.toolchains.get(language)?;
    let key = builder.start_key("linker").value(&(toolchain, flags(builder, language, variant))).finish();
    if let Some(choice) = builder.cache.get(key) {
        return Ok(choice);
    }
    let trial = if language == Language::C {
        Recipe::own(language, "trial.c", TRIAL_C)
    } else {
        Recipe::own(language, "trial.cpp", TRIAL_CPP)
    };
    let Ok(object) = compile::plainly(builder, &trial, &trial.sources[0], variant) else { return Ok(None) };
    let objects = [Arc::new(object)];
    for (choice, shortcut) in linkers(variant).iter().enumerate() {
        let Ok(product) = with(builder, &trial, &objects, variant, shortcut) else { continue };
        let folder = builder.runner.stage(&product.files)?;
        let mut launch = Launch {
            program: folder.path().join(&product.files[0].path),
            readable: toolchain.readable.clone(),
            ..Launch::default()
        };
        launch.readable.push(folder.path().into());
        launch.env.push(("ASAN_OPTIONS".into(), "detect_leaks=0".into()));
        let job = Job {
            launch: &launch,
            args: &[],
            stdin: &[],
            files: &[],
            collect: Collect::Named(&[]),
            limits: builder.limits,
        };
        if builder.runner.run(&job)?.ending == Ending::Exited(0) {
            builder.cache.put(key, &Some(choice));
            return Ok(Some(choice));
        }
    }
    Ok(None)
}
