//! A file as the compiler sees it, and where it came from.

use crate::files::File;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Source {
    /// Under the name that it is built with.
    pub file: File,
    pub origin: Origin,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Origin {
    /// The student's, at this path in the submission.
    Student(String),
    /// The instructor's, with the student's copy that it replaced, under the student's own path.
    Provided { replaced: Option<File> },
}

impl Source {
    /// Where the file is in the submission, unless it is the instructor's.
    pub fn student_path(&self) -> Option<&str> {
        match &self.origin {
            Origin::Student(path) => Some(path),
            Origin::Provided { .. } => None,
        }
    }

    /// The name to use in a message.
    pub fn shown_path(&self) -> &str {
        self.student_path().unwrap_or(&self.file.path)
    }
}
