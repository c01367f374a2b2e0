//! Small courses, and a way to see what a command did to one.

use std::collections::BTreeMap;

use crate::common::Course;

/// The assignment `maze`, with its cases in `cases/`. `more` is added to its table.
pub fn maze_course(judge: &str, more: &str) -> Course {
    Course::with(&format!("[assignments.maze]\njudge = \"{judge}\"\ncases = \"cases\"\n{more}"))
}

pub fn from_template(template: &str) -> Course {
    let course = Course::empty();
    course.run(&format!("init {template}"), 0);
    course
}

pub trait Instructor {
    /// Runs `mazegrade` with these words, demands this exit code, and returns all that it printed.
    fn run(&self, words: &str, code: i32) -> String;
    /// Every file in the course, by its path.
    fn files(&self) -> BTreeMap<String, Vec<u8>>;
    fn edit(&self, path: &str, old: &str, new: &str);
}

impl Instructor for Course {
    #[track_caller]
    fn run(&self, words: &str, code: i32) -> String {
        let output = self.mazegrade(&[]).args(shlex::split(words).unwrap()).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(code), "{words}:\n{printed}");
        printed
    }

    fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let root = self.path("");
        let files = walkdir::WalkDir::new(&root).into_iter().flatten().filter(|entry| entry.path().is_file());
        let name = |path: &std::path::Path| path.strip_prefix(&root).unwrap().to_str().unwrap().to_owned();
        files.map(|file| (name(file.path()), std::fs::read(file.path()).unwrap())).collect()
    }

    #[track_caller]
    fn edit(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} has no {old:?}");
        self.write(path, text.replace(old, new));
    }
}

#[track_caller]
pub fn assert_says(printed: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(printed.contains(phrase), "no {phrase:?} in:\n{printed}");
    }
}

/// A path in the repository, as one word of a command.
pub fn quoted(path: &str) -> String {
    shlex::try_quote(crate::common::shipped(path).to_str().unwrap()).unwrap().into_owned()
}
