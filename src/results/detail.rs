//! The bounded evidence kept for a failure.
//!
//! These types also go into the cache, whose encoding has no field names, so no field is skipped.

use serde::{Deserialize, Serialize};

use super::Verdict;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Detail {
    /// The input, or the two ends of a long one.
    pub input: String,
    pub diff: Option<Diff>,
    pub picture: Option<Picture>,
    pub stderr: String,
    /// What a checker wrote for staff. Absent from a student's view.
    pub staff_note: Option<String>,
}

/// A window on the differences between two outputs. Invisible characters are already spelled out.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diff {
    pub lines: Vec<DiffLine>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct DiffLine {
    pub side: Side,
    /// Line numbers, from 1.
    pub expected: Option<usize>,
    pub actual: Option<usize>,
    /// Pieces of the line. Those at odd positions are the parts that differ.
    pub pieces: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    Both,
    Expected,
    Actual,
    /// Stands for lines that are left out.
    Gap,
}

/// Two drawings of the same grid, cropped alike.
///
/// Each row has one character a cell: `#` wall, `.` open, `S` start, `F` finish, `*` on the path,
/// one of `>v<^` on the path and leaving that way, and `x` for a mark or step where none may be.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Picture {
    /// The coordinates of the top left cell drawn.
    pub top: i64,
    pub left: i64,
    pub cropped: bool,
    pub expected: Vec<String>,
    /// Empty when the program gave nothing that can be drawn.
    pub actual: Vec<String>,
    /// Where the answer first goes wrong, as a row and column of the drawing.
    pub fault: Option<(usize, usize)>,
}

/// A small input on which the program fails.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counterexample {
    /// Whole, never an excerpt.
    pub input: String,
    pub verdict: Verdict,
    pub reason: String,
    pub diff: Option<Diff>,
    pub picture: Option<Picture>,
    /// A shell command that runs the submission on this input again.
    pub command: String,
}

/// All that a program wrote in one run, for showing a case in full. It is never stored.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Transcript {
    /// `None` if no output file was written.
    pub output: Option<Vec<u8>>,
    /// Stdout, when the output is a file.
    pub messages: Vec<u8>,
    pub stderr: Vec<u8>,
}
