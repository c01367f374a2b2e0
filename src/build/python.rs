//! Python: compiled once to bytecode, and started through a launcher that reports exceptions.

use std::path::Path;

use super::program::{OUT_OF_MEMORY, Product, Start, THREW};
use super::step::{Stop, words};
use super::{Builder, Recipe, diagnostics};
use crate::config::program::Language;
use crate::exec::{Collect, Launch};
use crate::fault::Fault;
use crate::files::File;

/// Not a name that a module can be imported by.
const LAUNCHER: &str = "mazegrade-launcher.py";

pub fn build(builder: &Builder, recipe: &Recipe) -> Result<Product, Stop> {
    let mut files: Vec<File> = recipe.files().cloned().collect();
    files.push(File::new(LAUNCHER, include_str!("launcher.py").as_bytes()));
    // -I keeps the student's modules from standing in for those that our script imports.
    let mut args = words(["-I", "-c", include_str!("precompile.py"), LAUNCHER]);
    args.extend(recipe.units.iter().cloned());
    let is_provided = |path: &str| builder.wanted.provided.iter().any(|file| file.path == path);
    let output = builder.step(&interpreter(builder)?, &args, &files, Collect::Everything).map_err(
        |stop| match stop {
            Stop::Rejected(rejection)
                if diagnostics::first_error(recipe, &rejection)
                    .location
                    .is_some_and(|place| is_provided(&place.file)) =>
            {
                diagnostics::provided_code_fault(recipe, &rejection).into()
            }
            stop => stop,
        },
    )?;
    Ok(Product { files: output.files, start: Start::Python(recipe.entry().path.clone()), log: output.log })
}

pub fn launch(builder: &Builder, folder: &Path, entry: &str) -> Result<Launch, Fault> {
    let mut launch = interpreter(builder)?;
    launch.args.extend([folder.join(format!("{LAUNCHER}c")).into(), folder.into(), entry.into()]);
    launch.args.extend([THREW, OUT_OF_MEMORY].map(|code| code.to_string().into()));
    // Without a fixed seed, the order of a set differs from run to run.
    launch.env.push(("PYTHONHASHSEED".into(), "0".into()));
    Ok(launch)
}

fn interpreter(builder: &Builder) -> Result<Launch, Fault> {
    let mut launch = builder.toolchains.get(Language::Python)?.launch();
    launch.args.extend(["-S", "-s", "-B", "-X", "utf8"].map(Into::into));
    launch.args.extend(builder.assignment.flags.python.iter().map(Into::into));
    Ok(launch)
}
