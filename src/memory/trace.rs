//! Finds the student's own lines in a sanitizer's stack traces.

use crate::build::Source;
use crate::results::Location;

/// The lines of one report: a headline, then stack traces with a caption above each.
#[derive(Clone, Copy)]
pub struct Trace<'a> {
    pub lines: &'a [&'a str],
    pub sources: &'a [Source],
}

impl<'a> Trace<'a> {
    pub fn line_with(&self, text: &str) -> Option<&'a str> {
        self.lines.iter().copied().find(|line| !is_frame(line) && line.contains(text))
    }

    /// The student's frames in the first stack trace, innermost first.
    pub fn own_frames(&self) -> impl Iterator<Item = Location> {
        let frames = self.lines.iter().skip_while(|line| !is_frame(line)).take_while(|line| is_frame(line));
        frames.filter_map(|frame| self.locate(frame))
    }

    /// The innermost of the student's frames under a caption such as "allocated by".
    pub fn site(&self, caption: &str) -> Option<Location> {
        let start = self.lines.iter().position(|line| !is_frame(line) && line.contains(caption))?;
        Trace { lines: &self.lines[start..], ..*self }.own_frames().next()
    }

    /// Reads text that ends in `FILE:LINE` or `FILE:LINE:COLUMN`. Paths may hold spaces.
    pub fn locate(&self, text: &str) -> Option<Location> {
        let (mut path, mut line) = split_number(text.trim_end().trim_end_matches(')'))?;
        if let Some(without_column) = split_number(path) {
            (path, line) = without_column;
        }
        let is_meant = |source: &&Source| {
            path.strip_suffix(source.file.path.as_str()).is_some_and(|before| {
                let is_system = ["/include/", "sanitizer", "compiler-rt"]
                    .iter()
                    .any(|part| before.rsplit(' ').next().is_some_and(|folder| folder.contains(part)));
                before.is_empty() || (before.ends_with([' ', '/', '\\', '(']) && !is_system)
            })
        };
        let source = self.sources.iter().filter(is_meant).max_by_key(|source| source.file.path.len())?;
        Some(Location { file: source.student_path()?.to_owned(), line }).filter(|_| line > 0)
    }
}

fn split_number(text: &str) -> Option<(&str, u32)> {
    let (before, number) = text.rsplit_once(':')?;
    Some((before, number.parse().ok()?))
}

fn is_frame(line: &str) -> bool {
    line.starts_with(' ') && line.trim_start().starts_with('#')
}
