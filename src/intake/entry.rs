//! One submission, before its files are read.

use std::path::PathBuf;
use std::sync::Arc;

use super::tree::Item;
use super::unpack::{self, Wrapper};
use crate::fault::Fault;
use crate::files::File;
use crate::results::{Finding, Handin};

pub struct Entry {
    /// Unique in its class, stable between runs and safe as a file name.
    pub id: String,
    pub name: String,
    pub handin: Handin,
    /// Tells the entry from another that wants the same id.
    pub(super) longer_id: String,
    /// Each is named for its path in the submission; a folder with no name is the submission itself.
    pub(super) parts: Result<Vec<Item>, Fault>,
    pub(super) findings: Vec<Finding>,
    pub(super) skip: Arc<[PathBuf]>,
    pub(super) wrapper: Wrapper,
}

#[derive(Debug, Clone, Default)]
pub struct Contents {
    /// In order of path.
    pub files: Vec<File>,
    pub findings: Vec<Finding>,
}

impl Entry {
    /// `id` is only a wish until [`super::id::assign`] has seen the whole class.
    pub(super) fn new(id: &str, name: &str, handin: Handin, parts: Result<Vec<Item>, Fault>) -> Self {
        let (id, longer_id, name) = (id.into(), id.into(), name.into());
        Self {
            id,
            name,
            handin,
            longer_id,
            parts,
            findings: Vec::new(),
            skip: Arc::default(),
            wrapper: Wrapper::Remove,
        }
    }

    /// Reads the files. A fault withholds this grade only, and its text is fit for the student.
    pub fn load(&self) -> Result<Contents, Fault> {
        let mut contents =
            unpack::read(self.parts.as_ref().map_err(Fault::clone)?, &self.skip, self.wrapper)?;
        contents.findings.splice(..0, self.findings.iter().cloned());
        Ok(contents)
    }

    /// Roughly how many bytes were handed in, without reading any.
    pub fn size_hint(&self) -> u64 {
        let members =
            self.parts.iter().flatten().flat_map(|part| part.members(&self.skip).unwrap_or_default());
        members.fold(0, |total, member| member.size.saturating_add(total))
    }
}
