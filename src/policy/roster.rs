//! Finds the submission that staff mean by an id.

use std::collections::{BTreeSet, HashMap};

use anyhow::bail;

use crate::gradebook::sheet::identifier;
use crate::intake::Entry;
use crate::text;

pub struct Roster<'a> {
    ids: BTreeSet<&'a str>,
    /// The ids of the submissions that each id, username, number or address could mean.
    aliases: HashMap<String, BTreeSet<&'a str>>,
}

impl<'a> Roster<'a> {
    pub fn new(class: &'a [Entry]) -> Self {
        let mut aliases: HashMap<String, BTreeSet<&str>> = HashMap::new();
        for entry in class {
            let known_as = entry.handin.members.iter().flat_map(|member| member.identifiers());
            for alias in known_as.chain([entry.id.as_str(), entry.name.as_str()]) {
                aliases.entry(identifier(alias)).or_default().insert(&entry.id);
            }
        }
        Self { ids: class.iter().map(|entry| entry.id.as_str()).collect(), aliases }
    }

    pub fn find(&self, written: &str) -> anyhow::Result<&'a str> {
        if let Some(id) = self.ids.get(written) {
            return Ok(id);
        }
        match self.aliases.get(&identifier(written)) {
            Some(ids) if ids.len() == 1 => Ok(ids.first().expect("there is one")),
            Some(ids) => bail!("{written:?} fits {}; write one of those ids", text::list(ids)),
            None => match text::closest(written, self.ids.iter().copied()) {
                Some(id) => bail!("no submission has the id {written:?}; did you mean {id:?}?"),
                None => {
                    bail!("no submission has the id {written:?}; `mazegrade grade --dry-run` lists the ids")
                }
            },
        }
    }
}
