//! Who handed a submission in, and when.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Handin {
    /// Everyone whom the grade belongs to.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<Student>,
    /// The platform's own timestamp, as it wrote it, in ISO 8601 form.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub submitted_at: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Student {
    pub name: String,
}
