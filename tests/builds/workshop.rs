//! A builder's surroundings: a runner that records what it starts, a cache, and a course folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use mazegrade::build::{Builder, Built, Program, Recipe, Search, Toolchains, Variant};
use mazegrade::cache::Cache;
use mazegrade::config::Assignment;
use mazegrade::exec::{self, Collect, Ending, Job, Outcome, Protection, Purpose, Runner, Staged};
use mazegrade::fault::Fault;
use mazegrade::files::File;
use mazegrade::results::BuildError;

/// Decides the ending of a build step, given its command line, in place of running it.
type Mishap = fn(&str) -> Option<Ending>;

pub struct Recorder {
    runner: Box<dyn Runner>,
    steps: Mutex<Vec<String>>,
    pub mishap: Mutex<Mishap>,
    pub protection: Protection,
}

impl Runner for Recorder {
    fn run(&self, job: &Job<'_>) -> Result<Outcome, Fault> {
        if job.launch.purpose == Purpose::Build {
            let words: Vec<_> =
                job.launch.args.iter().chain(job.args).map(|word| word.to_string_lossy()).collect();
            let step = words.join(" ");
            let mishap = self.mishap.lock().unwrap()(&step);
            self.steps.lock().unwrap().push(step);
            if let Some(ending) = mishap {
                return Ok(Outcome {
                    ending,
                    stdout: vec![],
                    stderr: vec![],
                    files: vec![],
                    cpu: Default::default(),
                });
            }
        }
        self.runner.run(job)
    }

    fn stage(&self, files: &[File]) -> Result<Staged, Fault> {
        self.runner.stage(files)
    }

    fn protection(&self) -> Protection {
        self.protection
    }
}

pub struct Workshop {
    folder: tempfile::TempDir,
    pub runner: Recorder,
    pub cache: Cache,
    pub assignment: Assignment,
    pub search_path: String,
}

impl Workshop {
    pub fn new(settings: &str) -> Self {
        Self::providing(settings, &[])
    }

    /// A provided file whose name starts with `driver.` or `Driver.` is the driver.
    pub fn providing(settings: &str, provided: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let options =
            exec::Settings { supervisor: env!("CARGO_BIN_EXE_mazegrade").into(), jobs: 4, private: vec![] };
        let runner = exec::sandboxed(&options).or_else(|_| exec::unprotected(&options)).unwrap();
        let mut workshop = Self {
            runner: Recorder {
                protection: runner.protection(),
                runner,
                steps: Mutex::default(),
                mishap: Mutex::new(|_| None),
            },
            cache: Cache::open(Some(folder.path().join("cache"))),
            assignment: assignment(settings),
            search_path: std::env::var("PATH").unwrap(),
            folder,
        };
        for (name, text) in provided {
            let path = workshop.write(name, text);
            if name.to_lowercase().starts_with("driver.") {
                workshop.assignment.driver = Some(path);
            } else {
                workshop.assignment.provided.push(path);
            }
        }
        workshop
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    /// Each call is like a new start of mazegrade: only the cache carries over.
    pub fn with<T>(&self, work: impl FnOnce(Builder) -> T) -> T {
        let toolchains = Toolchains::on_path(&self.cache, &self.search_path);
        work(Builder::new(&self.assignment, &self.runner, &self.cache, &toolchains).unwrap())
    }

    pub fn find(&self, files: &[File]) -> Search {
        self.with(|builder| builder.find(files)).unwrap()
    }

    /// The one program that the files hold.
    pub fn recipe(&self, files: &[File]) -> Recipe {
        let mut search = self.find(files);
        let found: Vec<_> = search.candidates.iter().map(Recipe::student_files).collect();
        assert_eq!(found.len(), 1, "{found:?} {:?}", search.findings);
        search.candidates.remove(0)
    }

    pub fn try_build(&self, files: &[File]) -> Result<Built, Fault> {
        self.with(|builder| builder.build(&builder.find(files)?.candidates[0], Variant::Plain))
    }

    pub fn program(&self, recipe: &Recipe, variant: Variant) -> Program {
        let built = self.with(|builder| builder.build(recipe, variant)).unwrap();
        built.program.unwrap_or_else(|| panic!("{:?}\n{}", built.report.error, built.report.log))
    }

    pub fn run(&self, program: &Program, args: &[&str]) -> Outcome {
        let args: Vec<_> = args.iter().map(Into::into).collect();
        let limits = program.adjust(self.assignment.limits());
        let job = Job {
            launch: program.launch(),
            args: &args,
            stdin: b"20 22\n",
            files: &[],
            collect: Collect::Named(&["out"]),
            limits,
        };
        self.runner.run(&job).unwrap()
    }

    pub fn output_of(&self, recipe: &Recipe) -> String {
        let outcome = self.run(&self.program(recipe, Variant::Plain), &[]);
        assert_eq!(outcome.ending, Ending::Exited(0), "{}", String::from_utf8_lossy(&outcome.stderr));
        String::from_utf8(outcome.stdout).unwrap().trim().into()
    }

    /// What the one program in `files` prints for the input "20 22".
    pub fn output(&self, files: &[File]) -> String {
        self.output_of(&self.recipe(files))
    }

    /// The error of a failed build, as "FILE:LINE: MESSAGE".
    pub fn error(&self, files: &[File]) -> String {
        assert!(!self.find(files).guessed, "a guess would hide the error");
        let built = self.try_build(files).unwrap();
        assert!(built.program.is_none());
        assert!(
            !built.report.log.contains("/tmp") && !built.report.log.contains("/dev/shm"),
            "{}",
            built.report.log
        );
        let BuildError { message, location } = built.report.error.unwrap();
        location.map_or(String::new(), |place| format!("{place}: ")) + &message
    }

    /// The command lines of the build steps since the last call.
    pub fn take_steps(&self) -> Vec<String> {
        std::mem::take(&mut self.runner.steps.lock().unwrap())
    }
}

pub fn assignment(settings: &str) -> Assignment {
    toml::from_str(&format!("judge = 'tokens'\ncases = 'cases'\n{settings}")).unwrap()
}

pub fn files(files: &[(&str, &str)]) -> Vec<File> {
    files.iter().map(|(path, text)| File::new(*path, text.as_bytes())).collect()
}

/// A real program for this machine that prints nothing.
pub fn binary(path: &str) -> File {
    File::new(path, fs::read("/bin/true").unwrap())
}

#[track_caller]
pub fn assert_contains(text: impl AsRef<[u8]>, part: &str) {
    let text = String::from_utf8_lossy(text.as_ref());
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

/// A three-file program that adds two numbers.
pub const MAIN: &str = "#include <cstdio>\n#include \"sum.h\"\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", sum(a, b)); }\n";
pub const SUM_H: &str = "#pragma once\nint sum(int a, int b);\n";
pub const SUM: &str = "#include \"sum.h\"\nint sum(int a, int b) { return a + b; }\n";
pub const WRONG_SUM: &str = "int sum(int a, int b) { return a - b; }\n";
pub const OTHER_MAIN: &str = "#include <cstdio>\nint main() { puts(\"leftover\"); }\n";
pub const BROKEN: &str = "\nint broken() { return nowhere; }\n";
