//! `mazegrade doctor`.

use std::time::Duration;

use anyhow::Context;

use super::options::Author;
use super::{Exit, Options, output};
use crate::build::{Toolchain, Toolchains};
use crate::config::program::Language;
use crate::exec::{self, Collect, Ending, Job, Launch, Limits, Promise, Purpose, Runner, Trial};
use crate::fault::Fault;
use crate::report::terminal::style::{BAD, FAINT, GOOD, NOTICE, STRONG, indent, paint, paragraphs};
use crate::report::terminal::table::{Align, table};
use crate::text;

/// Enough for any compiler to say its version.
const GREETING_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(20),
    memory: 1 << 30,
    output: 1 << 20,
    disk: 1 << 20,
    stack: 8 << 20,
    processes: 16,
    threads: 1024,
};

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: &Args, options: &Options) -> anyhow::Result<Exit> {
    let cache = options.cache();
    let trial = Trial::new().context("cannot set up the trial in the temporary folder")?;
    let supervisor = std::env::current_exe().context("cannot find mazegrade's own executable")?;
    let settings = exec::Settings { supervisor, jobs: 1, private: vec![trial.folder().into()] };
    let (runner, mut refusal) = match (!options.no_sandbox).then(|| exec::sandboxed(&settings)) {
        Some(Ok(runner)) => (runner, None),
        Some(Err(unavailable)) => (exec::unprotected(&settings)?, Some(unavailable.to_string())),
        None => (exec::unprotected(&settings)?, None),
    };
    // Under a spare uid, the answer also depends on the permissions of the course at hand.
    if let (None, Ok(course)) = (&refusal, options.course()) {
        refusal =
            options.services(&cache, &course, None, Author::Stranger).err().map(|error| error.to_string());
    }

    let toolchains = Toolchains::new(&cache);
    let toolchains: Vec<[String; 3]> =
        toolchains.list().into_iter().map(|(language, found)| describe(language, found, &*runner)).collect();
    let promises = trial.run(&*runner, &settings.supervisor)?;
    let broken = promises.iter().filter(|promise| !promise.held).count();
    let summary = match (&refusal, broken) {
        (Some(refusal), _) => paint(BAD, format!("`grade` will refuse: {}.", text::visible(refusal))),
        (None, 0) => paint(GOOD, "Every protection holds on this machine."),
        (None, _) => {
            paint(BAD, format!("{} failed; run only code that you trust.", text::count(broken, "check")))
        }
    };
    let section = |title: &str, body: String| format!("{}\n{}", paint(STRONG, title), indent(&body));
    let rows: Vec<[String; 2]> = promises.iter().map(row).collect();
    output::report(paragraphs([
        section("Toolchains", table([Align::Left; 3], &toolchains)),
        section(&format!("Sandbox: {}", runner.protection().name()), table([Align::Left; 2], &rows)),
        summary + "\n",
    ]))?;
    Ok(if refusal.is_none() && broken == 0 { Exit::Done } else { Exit::Failures })
}

fn row(promise: &Promise) -> [String; 2] {
    [if promise.held { paint(GOOD, "ok") } else { paint(BAD, "FAILED") }, promise.claim.into()]
}

fn describe(language: Language, found: Result<&Toolchain, Fault>, runner: &dyn Runner) -> [String; 3] {
    let (state, detail) = match found.map(|toolchain| (toolchain, greet(language, toolchain, runner))) {
        Ok((toolchain, Ok(()))) => {
            let place = paint(FAINT, text::visible(toolchain.program.as_os_str().as_encoded_bytes()));
            (paint(GOOD, "ok"), format!("{}  {place}", text::visible(&toolchain.version)))
        }
        Ok((_, Err(fault))) => (paint(BAD, "unusable"), text::visible(fault.0)),
        Err(fault) => (paint(NOTICE, "missing"), text::visible(fault.0)),
    };
    [state, language.title().into(), detail]
}

/// Starts the toolchain as a build would, since being installed is not being reachable.
fn greet(language: Language, toolchain: &Toolchain, runner: &dyn Runner) -> Result<(), Fault> {
    let launch = Launch {
        program: toolchain.program.clone(),
        args: vec![if language == Language::Java { "-version" } else { "--version" }.into()],
        env: Vec::new(),
        readable: toolchain.readable.clone(),
        purpose: Purpose::Build,
    };
    let (collect, limits) = (Collect::Named(&[]), GREETING_LIMITS);
    let outcome = runner.run(&Job { launch: &launch, args: &[], stdin: &[], files: &[], collect, limits })?;
    if outcome.ending == Ending::Exited(0) {
        return Ok(());
    }
    Err(Fault(format!(
        "{} fails when started: {}",
        launch.program.display(),
        text::snippet(outcome.stderr, 200)
    )))
}
