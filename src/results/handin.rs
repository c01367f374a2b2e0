//! Who handed a submission in, and when.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Handin {
    /// Absent for an entry of a plain folder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub platform: Option<Platform>,
    /// Everyone whom the grade belongs to. Canvas and Moodle name a group as if it were one student.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<Student>,
    /// The platform's own timestamp in ISO 8601 form, with an offset only if the platform gave one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub submitted_at: Option<String>,
    /// The platform's own late flag.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub marked_late: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Student {
    pub name: String,
    /// The platform's own number: a Canvas or Brightspace user, or a Moodle participant or group.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub platform_id: Option<String>,
    /// The institution's number for the student.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub student_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub username: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub email: Option<String>,
}

impl Student {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Everything but the name that identifies the student.
    pub fn identifiers(&self) -> impl Iterator<Item = &str> {
        [&self.platform_id, &self.student_id, &self.username, &self.email]
            .into_iter()
            .flatten()
            .map(|id| &**id)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Platform {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
