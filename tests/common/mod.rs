//! A scratch course folder in which to run the real `mazegrade`.
#![allow(dead_code, reason = "each test binary uses its own part of this module")]

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;

pub const MAZEGRADE: &str = env!("CARGO_BIN_EXE_mazegrade");

/// A path in the repository.
pub fn shipped(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub struct Course {
    root: tempfile::TempDir,
}

impl Course {
    pub fn empty() -> Self {
        let course = Self { root: tempfile::tempdir().unwrap() };
        fs::create_dir(course.path("")).unwrap();
        course
    }

    pub fn with(grade_toml: &str) -> Self {
        let course = Self::empty();
        course.write("grade.toml", grade_toml);
        course
    }

    /// The assignment `echo`: print the input. Its cases are `a/1` and `b/2`, and its class is in `class/`.
    /// `more` is added to its table.
    pub fn echo(more: &str) -> Self {
        let table = "[assignments.echo]\njudge = \"lines\"\ncases = \"cases\"\nsubmissions = \"class\"\n";
        let course = Self::with(&format!("{table}{more}"));
        course.case("a/1", "one\n", "one\n").case("b/2", "two\n", "two\n");
        course
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.root.path().join("course").join(relative)
    }

    /// This course's own `XDG_CACHE_HOME`.
    pub fn cache(&self) -> PathBuf {
        self.root.path().join("cache")
    }

    pub fn write(&self, relative: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    /// An executable shell script.
    pub fn script(&self, relative: &str, body: &str) -> &Self {
        use std::os::unix::fs::PermissionsExt;
        self.write(relative, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(self.path(relative), fs::Permissions::from_mode(0o755)).unwrap();
        self
    }

    pub fn case(&self, id: &str, input: &str, output: &str) -> &Self {
        self.write(&format!("cases/{id}.in"), input).write(&format!("cases/{id}.out"), output)
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap_or_else(|error| panic!("{relative}: {error}"))
    }

    /// `program` in this folder, with a cache of its own, as if outside any CI.
    pub fn process(&self, program: impl AsRef<std::ffi::OsStr>) -> std::process::Command {
        let mut command = std::process::Command::new(program);
        command.current_dir(self.path("")).env("XDG_CACHE_HOME", self.cache());
        for name in [
            "CI",
            "GITHUB_ACTIONS",
            "GITHUB_STEP_SUMMARY",
            "GITHUB_WORKSPACE",
            "GITLAB_CI",
            "JENKINS_URL",
            "TF_BUILD",
            "CLICOLOR_FORCE",
            "NO_COLOR",
        ] {
            command.env_remove(name);
        }
        command
    }

    pub fn mazegrade(&self, args: &[&str]) -> Command {
        let mut command = Command::from_std(self.process(MAZEGRADE));
        command.args(args);
        command
    }

    /// `results/ASSIGNMENT/results.json`.
    pub fn results(&self, assignment: &str) -> Value {
        serde_json::from_str(&self.read(&format!("results/{assignment}/results.json"))).unwrap()
    }

    /// The submission that `check --format json ARGS` prints, whatever its exit code.
    pub fn check(&self, args: &[&str]) -> Value {
        let output = self.mazegrade(&["check", "--format", "json"]).args(args).output().unwrap();
        let parsed = serde_json::from_slice::<Value>(&output.stdout);
        parsed.unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))["submissions"][0]
            .take()
    }
}

pub fn submission<'a>(results: &'a Value, id: &str) -> &'a Value {
    let mut submissions = results["submissions"].as_array().unwrap().iter();
    submissions.find(|one| one["id"] == id).unwrap_or_else(|| panic!("no submission {id} in {results:#}"))
}

pub fn verdicts(submission: &Value) -> Vec<&str> {
    submission["cases"].as_array().unwrap().iter().map(|case| case["verdict"].as_str().unwrap()).collect()
}

pub fn finding_kinds(submission: &Value) -> Vec<&str> {
    submission["findings"].as_array().unwrap().iter().map(|one| one["kind"].as_str().unwrap()).collect()
}
