//! What the instructor should know before uploading.

use std::collections::BTreeMap;
use std::fmt;

use crate::results::points;
use crate::text;

#[derive(Debug, Default)]
pub struct Report {
    pub heading: String,
    /// What the column is marked out of.
    pub maximum: f64,
    /// What the assignment is marked out of.
    pub max_score: f64,
    pub filled: usize,
    pub students: usize,
    /// What holds for the whole upload.
    pub cautions: Vec<String>,
    pub remarks: BTreeMap<Remark, Vec<String>>,
}

/// A list in the report, the most pressing first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remark {
    NoRow,
    Ambiguous,
    Withheld,
    Protected,
    Kept,
    OneMember,
    NoSubmission,
    Replaced,
    Capped,
    Review,
    ByName,
    Dropped,
}

impl Remark {
    fn title(self) -> &'static str {
        match self {
            Self::NoRow => "Submissions with no row",
            Self::Ambiguous => "Ambiguous, so enter these by hand",
            Self::Withheld => "Withheld, so not filled",
            Self::Protected => "Excused, not assigned or locked, so not filled",
            Self::Kept => "No solver found, so the existing grade stays",
            Self::OneMember => "Perhaps a group, so check that the other members get the grade",
            Self::NoSubmission => "Students with no submission",
            Self::Replaced => "Grades replaced",
            Self::Capped => "Cut to the maximum, above which Moodle takes nothing",
            Self::Review => "Filled, but marked for review",
            Self::ByName => "Matched by name",
            Self::Dropped => "Lines left out, as they name no student",
        }
    }
}

impl Report {
    pub(super) fn add(&mut self, remark: Remark, line: impl AsRef<str>) {
        self.remarks.entry(remark).or_default().push(text::visible(line.as_ref()));
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (heading, students) = (text::visible(&self.heading), text::count(self.students, "student"));
        write!(f, "Filled \"{heading}\" for {} of {students}", self.filled)?;
        if self.maximum != self.max_score {
            write!(f, ", scaled from {} to {} points", points(self.max_score), points(self.maximum))?;
        }
        writeln!(f, ".")?;
        self.cautions.iter().try_for_each(|caution| writeln!(f, "{caution}"))?;
        for (remark, lines) in &self.remarks {
            writeln!(f, "\n{} ({}):", remark.title(), lines.len())?;
            lines.iter().try_for_each(|line| writeln!(f, "  {line}"))?;
        }
        Ok(())
    }
}
