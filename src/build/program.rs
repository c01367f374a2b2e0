//! A built program: how to start it, and how to read its ending.

use std::time::Duration;

use bstr::ByteSlice;
use serde::{Deserialize, Serialize};

use super::{Builder, Variant, commands, java, python};
use crate::config::program::{Factor, Language};
use crate::exec::{Ending, Launch, Limits, Outcome, Purpose, Staged};
use crate::fault::Fault;
use crate::files::File;

/// The exit codes by which our Python and Java launchers report an uncaught exception.
pub(super) const THREW: i32 = 213;
pub(super) const OUT_OF_MEMORY: i32 = 214;
const RUST_PANIC: i32 = 101;

/// What the JVM needs besides the program's heap.
const JVM_MEMORY: u64 = 128 << 20;
const JVM_THREADS: u32 = 32;
const JVM_START: Duration = Duration::from_millis(500);
const PYTHON_START: Duration = Duration::from_millis(100);

/// What a successful build leaves, in a form that can be cached.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Product {
    pub files: Vec<File>,
    pub start: Start,
    pub log: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) enum Start {
    /// The file at this path.
    Binary(String),
    /// The module at this path.
    Python(String),
    /// The class of this name.
    Java(String),
    /// The instructor's `run` command.
    Command,
}

#[derive(Debug)]
pub struct Program {
    launch: Launch,
    start: Start,
    language: Language,
    variant: Variant,
    allowance: Factor,
    _folder: Staged,
}

impl Program {
    pub(super) fn stage(
        builder: &Builder,
        product: Product,
        language: Language,
        variant: Variant,
    ) -> Result<Self, Fault> {
        let staged = builder.runner.stage(&product.files)?;
        let folder = staged.path();
        let mut launch = match &product.start {
            Start::Binary(path) => Launch { program: folder.join(path), ..Launch::default() },
            Start::Python(entry) => python::launch(builder, folder, entry)?,
            Start::Java(class) => java::launch(builder, folder, class)?,
            Start::Command => commands::launch(builder, folder, &product.files)?,
        };
        launch.purpose = Purpose::Run;
        launch.readable.push(folder.into());
        if language.is_c_family() && !builder.has_commands() {
            // A compiler outside the system's folders brings its own shared libraries.
            let compiler = builder.toolchains.get(language)?;
            launch.readable.extend(compiler.readable.iter().cloned());
            if cfg!(windows) {
                launch.env.extend(compiler.launch().env);
            }
        }
        if variant == Variant::Sanitized {
            launch.purpose = Purpose::SanitizedRun;
            // Only Linux has a leak check everywhere. Asking for one where there is none is fatal.
            let leaks = u8::from(cfg!(target_os = "linux"));
            let address = format!("detect_leaks={leaks}:color=never:handle_abort=1:print_legend=0");
            launch.env.push(("ASAN_OPTIONS".into(), address.into()));
            launch.env.push(("UBSAN_OPTIONS".into(), "print_stacktrace=1:color=never".into()));
        }
        let allowance = builder.assignment.time_allowance.of(language);
        Ok(Self { launch, start: product.start, language, variant, allowance, _folder: staged })
    }

    pub fn launch(&self) -> &Launch {
        &self.launch
    }

    /// `limits` with the language's allowance, and with what its runtime or the sanitizers use up.
    pub fn adjust(&self, mut limits: Limits) -> Limits {
        limits.cpu = limits.cpu.mul_f64(self.allowance.0);
        match self.language {
            Language::Python => limits.cpu += PYTHON_START,
            Language::Java => {
                limits.cpu += JVM_START;
                limits.memory += JVM_MEMORY + limits.memory / 2;
                limits.threads = limits.threads.saturating_add(JVM_THREADS);
            }
            _ => {}
        }
        if self.variant == Variant::Sanitized {
            // Red zones, shadow memory, the quarantine of freed blocks, and the leak check's tracer.
            limits.cpu = limits.cpu * 5 + Duration::from_secs(2);
            limits.memory = limits.memory * 3 + (512 << 20);
            limits.stack *= 4;
            limits.processes = limits.processes.saturating_add(2);
            limits.threads = limits.threads.saturating_add(2);
        }
        limits
    }

    /// Whether the run ended in an uncaught exception or a panic, not in a chosen exit code.
    pub fn threw(&self, outcome: &Outcome) -> bool {
        let said = |words: &str| outcome.stderr.contains_str(words);
        match (&self.start, &outcome.ending) {
            (Start::Python(_) | Start::Java(_), ending) => {
                matches!(ending, Ending::Exited(THREW | OUT_OF_MEMORY))
            }
            _ if self.language.is_c_family() => false,
            (_, Ending::Exited(RUST_PANIC)) => said(" panicked at "),
            // No launcher of ours is in between, so the runtime's own report is all there is.
            (_, Ending::Exited(1)) => {
                said("Traceback (most recent call last):") || said("Exception in thread \"main\"")
            }
            _ => false,
        }
    }

    /// Whether the runtime gave up for lack of memory before the memory limit stopped it.
    pub fn ran_out_of_memory(&self, outcome: &Outcome) -> bool {
        matches!(self.start, Start::Python(_) | Start::Java(_))
            && outcome.ending == Ending::Exited(OUT_OF_MEMORY)
    }
}
