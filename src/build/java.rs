//! Java: compiled with `javac`, and started through a launcher that reports exceptions.

use std::path::Path;

use super::program::{OUT_OF_MEMORY, Product, Start, THREW};
use super::scan::JavaOutline;
use super::step::{Stop, argument, words};
use super::{Builder, Recipe};
use crate::config::program::Language;
use crate::exec::{Collect, Launch};
use crate::fault::Fault;
use crate::files::File;

const LAUNCHER: &str = "MazegradeLauncher";
/// A JVM that starts quickly and behaves alike on every machine.
const JVM: [&str; 7] = [
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Xshare:auto",
    "-Djava.io.tmpdir=.",
    "-Dfile.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
];

pub fn build(builder: &Builder, recipe: &Recipe) -> Result<Product, Stop> {
    let launcher = format!("{LAUNCHER}.java");
    let mut files: Vec<File> = recipe.files().cloned().collect();
    files.push(File::new(&launcher, include_str!("MazegradeLauncher.java").as_bytes()));

    let mut args: Vec<String> = JVM.iter().map(|option| format!("-J{option}")).collect();
    // Joining strings with `invokedynamic` would add tens of milliseconds to every run.
    args.extend(words([
        "-J-XX:TieredStopAtLevel=1",
        "-XDstringConcat=inline",
        "-encoding",
        "UTF-8",
        "-proc:none",
        "-d",
        ".",
    ]));
    args.extend(builder.assignment.flags.java.iter().cloned());
    args.extend(recipe.units.iter().chain([&launcher]).map(|unit| argument(unit)));
    let output = builder.step(
        &builder.toolchains.get(Language::Java)?.launch(),
        &args,
        &files,
        Collect::Everything,
    )?;

    let class = JavaOutline::of(&recipe.entry().bytes).main_class.ok_or_else(|| {
        Stop::rejected("no class has a `public static void main(String[] args)` to start from".into())
    })?;
    let files = output.files.into_iter().filter(|file| file.extension() != Some("java")).collect();
    Ok(Product { files, start: Start::Java(class), log: output.log })
}

pub fn launch(builder: &Builder, folder: &Path, class: &str) -> Result<Launch, Fault> {
    let jdk = builder.toolchains.get(Language::Java)?;
    let mut launch = Launch { program: jdk.sibling("java"), ..jdk.launch() };
    // The old generation is two thirds of the heap, and one array must be able to fill the limit.
    let heap = builder.assignment.memory_limit.0 / 1024 * 3 / 2;
    let stack = (builder.assignment.stack_limit.0 / 1024).clamp(256, 1 << 20);
    launch.args.extend(JVM.map(Into::into));
    launch.args.extend(
        [format!("-Xmx{}k", heap.max(16 << 10)), "-Xms16m".into(), format!("-Xss{stack}k")].map(Into::into),
    );
    launch.args.extend([
        "-XX:CICompilerCount=2".into(),
        "-cp".into(),
        folder.into(),
        LAUNCHER.into(),
        class.into(),
    ]);
    launch.args.extend([THREW, OUT_OF_MEMORY].map(|code| code.to_string().into()));
    Ok(launch)
}
