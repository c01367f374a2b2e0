//! Finding and reading a course's `grade.toml`.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::document::{Document, Mistake};
use super::{Assignment, validate};
use crate::text;

pub const FILE_NAME: &str = "grade.toml";
/// Lies beside `grade.toml` in a student kit, and is no part of the student's work.
pub const HOW_TO_NAME: &str = "HOW-TO-CHECK.md";

/// The settings of a mazegrade course.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "grade.toml")]
pub struct CourseFile {
    /// Each assignment, under the name that `--assignment` takes.
    #[serde(default)]
    pub assignments: IndexMap<String, Assignment>,
}

/// A checked `grade.toml`, with every path made absolute.
#[derive(Debug)]
pub struct Course {
    pub document: Document,
    /// The folder that holds the file.
    pub folder: PathBuf,
    assignments: IndexMap<String, Assignment>,
}

/// One assignment of a course.
#[derive(Debug, Clone, Copy)]
pub struct Selected<'a> {
    pub course: &'a Course,
    pub name: &'a str,
    pub settings: &'a Assignment,
}

impl Course {
    /// Reads `chosen`, or else the nearest `grade.toml` upward from the working folder.
    pub fn find(chosen: Option<&Path>) -> anyhow::Result<Self> {
        let path = match chosen {
            Some(path) if path.is_dir() => path.join(FILE_NAME),
            Some(path) => path.to_owned(),
            None => {
                let here = std::env::current_dir().context("cannot tell which folder this is")?;
                here.ancestors().map(|folder| folder.join(FILE_NAME)).find(|path| path.is_file()).context(
                    "there is no grade.toml in this folder or above it; \
                     name one with --config, or start a course with `mazegrade init`",
                )?
            }
        };
        Self::read(&path)
    }

    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let document = Document::read(path)?;
        let CourseFile { mut assignments } = document.parse()?;
        let path = std::path::absolute(path)?;
        let folder = path.parent().unwrap_or(&path).canonicalize()?;
        for (_, path) in assignments.values_mut().flat_map(Assignment::paths_mut) {
            let joined: PathBuf = folder.join(&path).components().collect();
            *path = joined.canonicalize().unwrap_or(joined);
        }
        let course = Self { document, folder, assignments };
        if course.assignments.is_empty() {
            let help = "add a table such as [assignments.bfs] with `judge` and `cases`";
            bail!(course.document.mistake_at(&["assignments"], "there are no assignments", help));
        }
        course.assignments().try_for_each(validate::settings)?;
        Ok(course)
    }

    pub fn assignments(&self) -> impl Iterator<Item = Selected<'_>> {
        self.assignments.iter().map(|(name, settings)| Selected { course: self, name, settings })
    }

    /// The assignment called `name`, or the only one.
    pub fn select(&self, name: Option<&str>) -> anyhow::Result<Selected<'_>> {
        let names = || self.assignments.keys().map(String::as_str);
        let is_wanted = |one: &Selected| name.map_or(self.assignments.len() == 1, |name| name == one.name);
        if let Some(selected) = self.assignments().find(is_wanted) {
            return Ok(selected);
        }
        let all = text::list(names());
        let Some(name) = name else { bail!("choose an assignment with --assignment; this course has {all}") };
        match text::closest(name, names()) {
            Some(close) => {
                bail!("there is no assignment `{name}`; did you mean `{close}`? This course has {all}")
            }
            None => bail!("there is no assignment `{name}`; this course has {all}"),
        }
    }

    /// Every file and folder that belongs to the course and not to a student.
    pub fn paths(&self) -> Vec<(&'static str, PathBuf)> {
        self.assignments.values().flat_map(Assignment::paths).collect()
    }
}

impl Selected<'_> {
    /// An error that points at one of this assignment's keys.
    pub fn mistake(&self, keys: &[&str], problem: &str, help: &str) -> Mistake {
        self.course.document.mistake_at(&[&["assignments", self.name], keys].concat(), problem, help)
    }

    /// Fails unless the paths under these keys exist.
    pub fn require_paths(&self, keys: &[&str]) -> Result<(), Mistake> {
        let paths = self.settings.paths();
        let Some((key, path)) = paths.iter().find(|(key, path)| keys.contains(key) && !path.exists()) else {
            return Ok(());
        };
        let beside = path.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
        let beside: Vec<String> =
            beside.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
        let typed = path.file_name().unwrap_or_default().to_string_lossy();
        let help = match text::closest(&typed, beside.iter().map(String::as_str)) {
            Some(close) => format!("did you mean {}?", text::path(&path.with_file_name(close))),
            None => "create it, or correct the path, which is relative to this file".to_owned(),
        };
        Err(self.mistake(&[key], &format!("{} does not exist", text::path(path)), &help))
    }
}
