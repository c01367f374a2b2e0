//! A folder of submissions, graded by the shipped `grade.toml`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use mazegrade::results::{Results, Status, Submission};

use crate::common::{Course, shipped};

/// The text of a file under `examples/class`.
pub fn example(path: &str) -> String {
    fs::read_to_string(shipped("examples/class").join(path)).unwrap()
}

/// Replaces text that must be there, so that a changed example cannot quietly weaken a test.
pub fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "{old:?} is not in:\n{text}");
    text.replace(old, new)
}

pub struct Class(Course);

impl Class {
    pub fn new() -> Self {
        Self(Course::empty())
    }

    pub fn write(&self, path: &str, text: &str) {
        self.0.write(&format!("class/{path}"), text);
    }

    pub fn add_executable(&self, file: impl AsRef<Path>) {
        fs::create_dir_all(self.0.path("class")).unwrap();
        fs::copy(file, self.0.path("class/solver")).unwrap();
    }

    pub fn grade(&self, assignment: &str) -> Results {
        grade(&self.0, assignment, &["class"])
    }
}

/// Runs `grade` in `scratch`, which keeps the results and the cache out of the repository.
pub fn grade(scratch: &Course, assignment: &str, args: &[&str]) -> Results {
    scratch
        .mazegrade(&["grade", "-a", assignment, "-c"])
        .arg(shipped("grade.toml"))
        .args(args)
        .assert()
        .success();
    serde_json::from_value(scratch.results(assignment)).unwrap()
}

pub fn submission<'a>(results: &'a Results, id: &str) -> &'a Submission {
    results.submissions.iter().find(|found| found.id == id).unwrap_or_else(|| panic!("{id} was not graded"))
}

pub fn failed_groups(submission: &Submission) -> BTreeSet<&str> {
    submission.failures().map(|case| case.group()).collect()
}

/// The submission must have been built and run, so that a 0 is earned.
pub fn assert_score(results: &Results, id: &str, score: f64) {
    let graded = submission(results, id);
    let failure = graded.failures().next().map(|case| (&case.id, &case.reason));
    assert_eq!(
        (graded.status, graded.score),
        (Status::Graded, Some(score)),
        "{id} in {}: {failure:?} {:?} {:?}",
        results.assignment,
        graded.findings,
        graded.build
    );
}

pub fn assert_all_score(results: &Results, count: usize, score: f64) {
    assert_eq!(results.submissions.len(), count);
    for graded in &results.submissions {
        assert_score(results, &graded.id, score);
    }
}
