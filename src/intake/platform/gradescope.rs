//! Gradescope: a folder for each submission, and `submission_metadata.yml` to say whose it is.

use std::collections::HashMap;

use anyhow::Context;
use jiff::Timestamp;
use yaml_rust2::{Yaml, YamlLoader};

use super::Download;
use crate::fault::Fault;
use crate::intake::entry::Entry;
use crate::intake::tree::Item;
use crate::results::{Handin, Platform, Student};
use crate::text;

const METADATA: &str = "submission_metadata.yml";
/// It repeats the autograder's output for every attempt of every student.
const MAX_METADATA_BYTES: u64 = 512 << 20;

pub fn read(items: &[Item]) -> anyhow::Result<Option<Download>> {
    let by_name: HashMap<&str, &Item> = items.iter().map(|item| (item.name.as_str(), item)).collect();
    let Some(blob) = by_name.get(METADATA).and_then(|item| item.blob()) else { return Ok(None) };
    let damaged = || format!("cannot read {METADATA}; export the submissions again");
    let bytes = blob.read(MAX_METADATA_BYTES).with_context(damaged)?;
    let documents = YamlLoader::load_from_str(&text::decode(&bytes)).with_context(damaged)?;

    let mut download = Download::default();
    download.claimed.insert(METADATA.into());
    for (key, record) in documents.iter().filter_map(Yaml::as_hash).flatten() {
        let Some(key) = scalar(key) else { continue };
        let parts = match by_name.get(key.as_str()) {
            Some(item) => Ok(vec![item.renamed(if item.is_folder() { "" } else { &key })]),
            None => Err(Fault(format!("the export holds no files for {}", text::visible(&key)))),
        };
        let members: Vec<Student> =
            field(record, "submitters").as_vec().into_iter().flatten().map(student).collect();
        let submitted_at = scalar(field(record, "created_at")).map(|time| iso_time(&time));
        // A resubmission gets a new folder, so the id comes from the people.
        let id = members.iter().map(handle).min().unwrap_or(&key).replace(' ', "-");
        let address =
            members.iter().min_by_key(|member| handle(member)).and_then(|first| first.email.clone());
        let longer_id = address.unwrap_or_else(|| format!("{id}_{key}"));
        let name =
            if members.is_empty() { key.clone() } else { text::list(members.iter().map(|one| &one.name)) };
        let handin =
            Handin { platform: Some(Platform::Gradescope), members, submitted_at, marked_late: false };
        download.entries.push(Entry { longer_id, ..Entry::new(&id, &name, handin, parts) });
        download.claimed.insert(key);
    }
    Ok(Some(download))
}

fn student(record: &Yaml) -> Student {
    let text = |name| scalar(field(record, name));
    Student {
        student_id: text("sid"),
        email: text("email"),
        ..Student::named(text("name").unwrap_or_default())
    }
}

fn handle(student: &Student) -> &str {
    let mailbox = student.email.as_deref().and_then(|email| email.split('@').next());
    mailbox.or(student.student_id.as_deref()).unwrap_or(&student.name)
}

/// Most keys are Ruby symbols, with a leading colon.
fn field<'a>(record: &'a Yaml, name: &'a str) -> &'a Yaml {
    let symbol = record.as_hash().and_then(|fields| fields.get(&Yaml::String(format!(":{name}"))));
    symbol.unwrap_or(&record[name])
}

fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.trim().to_owned()).filter(|text| !text.is_empty()),
        Yaml::Integer(number) => Some(number.to_string()),
        _ => None,
    }
}

/// Ruby puts a space before the offset. A time that cannot be read is kept, for the late policy to refuse.
fn iso_time(time: &str) -> String {
    let joined = time.rsplit_once(' ').map(|(civil, offset)| format!("{civil}{offset}"));
    let parsed = time.parse::<Timestamp>().ok().or_else(|| joined?.parse().ok());
    parsed.map_or_else(|| time.into(), |time| time.to_string())
}
