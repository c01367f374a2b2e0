//! The course folders that `init` writes.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, ensure};
use include_dir::{Dir, include_dir};
use toml_edit::{DocumentMut, Item, Table};

use super::references::{Shelf, Solver};
use crate::config::{CourseFile, FILE_NAME};
use crate::export::{Bundle, Destination};
use crate::files::File;
use crate::text;

const SHIPPED_COURSE: &str = include_str!("../../grade.toml");
static DFS_CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases/dfs");
static BFS_CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases/bfs");
static DFS_HEADERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/provided/dfs");
static GENERIC: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/generic");

/// The folder in which every template expects the class.
pub const SUBMISSIONS: &str = "submissions";

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Template {
    /// Depth-first search through a list of locations, in C++
    Dfs,
    /// A shortest path in a grid, from one file to another, in C++
    Bfs,
    /// A shortest path in a grid, from stdin to stdout, in C++
    BfsStdin,
    /// Any other assignment: an example with several right answers and its own checker
    Generic,
}

impl Template {
    /// Writes the course into `folder`, which may hold other things. Returns the names that it added.
    pub fn write(self, folder: &Path) -> anyhow::Result<BTreeSet<String>> {
        let files = self.files()?;
        let names: BTreeSet<String> =
            files.iter().filter_map(|file| file.path.split('/').next()).map(str::to_owned).collect();
        let shown = text::path(folder);
        ensure!(folder.is_dir() || !folder.exists(), "{shown} is a file; name a folder for the course");
        let taken: Vec<&String> =
            names.iter().filter(|name| folder.join(name).symlink_metadata().is_ok()).collect();
        ensure!(
            taken.is_empty(),
            "the folder {shown} already has {}, so nothing was written; name a new folder after the template",
            text::list(taken)
        );

        let mut bundle = Bundle::default();
        files.into_iter().for_each(|file| bundle.add("", file));
        Destination::Folder(std::path::absolute(folder)?).write(&bundle)?;
        let submissions = folder.join(SUBMISSIONS);
        if submissions.symlink_metadata().is_err() {
            std::fs::create_dir(&submissions)
                .with_context(|| format!("cannot create {}", text::path(&submissions)))?;
        }
        Ok(names)
    }

    fn files(self) -> anyhow::Result<Vec<File>> {
        match self {
            Self::Dfs => {
                let course = maze_course("dfs", include_str!("../../templates/dfs.toml"), &DFS_CASES)?;
                Ok([course, files_in(&DFS_HEADERS, Path::new("provided/dfs"))].concat())
            }
            Self::Bfs => maze_course("bfs", include_str!("../../templates/bfs.toml"), &BFS_CASES),
            Self::BfsStdin => maze_course("bfs", include_str!("../../templates/bfs-stdin.toml"), &BFS_CASES),
            Self::Generic => Ok(files_in(&GENERIC, Path::new(""))),
        }
    }
}

/// The reference outputs are solved afresh, since they depend on the settings.
fn maze_course(name: &str, overlay: &str, cases: &Dir<'_>) -> anyhow::Result<Vec<File>> {
    let document = cut(name, overlay)?;
    let settings = &toml::from_str::<CourseFile>(&document)?.assignments[name];
    let (solver, shelf) = (Solver::of(settings).context("a maze has a solver")?, Shelf::of(settings, &[]));
    let mut files = files_in(cases, &settings.cases);
    for case in files_in(cases, Path::new("")) {
        let place = shelf.place(case.path.trim_end_matches(".in"));
        files.push(File::new(with_slashes(&place), solver.solve(case.bytes)?));
    }
    files.push(File::new(FILE_NAME, document.into_bytes()));
    Ok(files)
}

/// One assignment of the shipped course, in which each key and table of `overlay` replaces its namesake.
fn cut(name: &str, overlay: &str) -> anyhow::Result<String> {
    fn assignment<'a>(document: &'a mut DocumentMut, name: &str) -> anyhow::Result<&'a mut Table> {
        let assignments = document["assignments"].as_table_mut().context("there are no assignments")?;
        assignments.retain(|other, _| other == name);
        assignments[name].as_table_mut().context("the assignment is no table")
    }
    let (mut course, mut overlay): (DocumentMut, DocumentMut) = (SHIPPED_COURSE.parse()?, overlay.parse()?);
    let (base, overlay) = (assignment(&mut course, name)?, assignment(&mut overlay, name)?);
    *base.decor_mut() = overlay.decor().clone();
    for (key, item) in overlay.iter().filter_map(|(name, _)| overlay.get_key_value(name)) {
        let mut item = item.clone();
        if let Some(table) = item.as_table_mut() {
            table.set_position(base.get(key).and_then(Item::as_table).and_then(Table::position));
        }
        base.insert_formatted(key, item);
    }
    Ok(course.to_string())
}

fn files_in(folder: &Dir<'_>, under: &Path) -> Vec<File> {
    let own = folder.files().filter(|file| {
        !file.path().file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    });
    let own = own.map(|file| File::new(with_slashes(&under.join(file.path())), file.contents()));
    own.chain(folder.dirs().flat_map(|inner| files_in(inner, under))).collect()
}

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}
