//! Brightspace: `USER-ASSIGNMENT - NAME - Mar 5, 2026 907 PM`, as a folder or followed by ` - FILE`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use jiff::civil::{Date, DateTime, Time};
use regex_lite::{Captures, Regex};

use super::Download;
use super::attempts::{self, Attempts};
use crate::intake::tree::Item;
use crate::results::{Platform, Student};

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = concat!(
        r"^(?<user>\d+)-(?<assignment>\d+) ?- ?(?<name>.+?) ?- ",
        r"(?:(?<month>[A-Za-z]{3})[a-z.]* (?<day>\d\d?)|(?<day2>\d\d?) (?<month2>[A-Za-z]{3})[a-z.]*),? (?<year>\d{4}) ",
        r"(?<hour>\d\d?)[:_]?(?<minute>\d\d)(?:[ \u{a0}\u{202f}]?(?<half>[AaPp])\.?[Mm]\.?)?(?: - (?<file>.+))?$",
    );
    Regex::new(pattern).expect("valid pattern")
});

pub fn read(items: &[Item]) -> Download {
    let mut download = Download::default();
    let mut students: BTreeMap<(String, String), (String, Attempts)> = BTreeMap::new();
    for item in items {
        let Some(fields) = NAME.captures(&item.name) else { continue };
        let Some(time) = time(&fields) else { continue };
        let file =
            fields.name("file").map_or(if item.is_folder() { "" } else { &item.name }, |file| file.as_str());
        let (name, attempts) =
            students.entry((fields["user"].into(), fields["assignment"].into())).or_default();
        *name = fields["name"].into();
        attempts.entry(time).or_default().push(item.renamed(file));
        download.claimed.insert(item.name.clone());
    }
    for ((user, assignment), (name, attempts)) in students {
        let id = format!("{name}_{user}");
        let student = Student { platform_id: Some(user), ..Student::named(name) };
        if let Some(mut entry) = attempts::latest(Platform::Brightspace, &id, student, &attempts) {
            entry.longer_id = format!("{}-{assignment}", entry.id);
            download.entries.push(entry);
            // Brightspace's own list of the students' comments.
            download.claimed.insert("index.html".into());
        }
    }
    download
}

fn time(fields: &Captures) -> Option<DateTime> {
    let either = |a, b| fields.name(a).or_else(|| fields.name(b)).map(|field| field.as_str());
    let date = format!("{} {} {}", either("month", "month2")?, either("day", "day2")?, &fields["year"]);
    let hour: i8 = fields["hour"].parse().ok()?;
    let hour = match fields.name("half").map(|half| half.as_str()) {
        Some("P" | "p") => hour % 12 + 12,
        Some(_) => hour % 12,
        None => hour,
    };
    let time = Time::new(hour, fields["minute"].parse().ok()?, 0, 0).ok()?;
    Some(Date::strptime("%b %d %Y", date).ok()?.to_datetime(time))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_in_every_spelling() {
        for (stamp, expected) in [
            ("Mar 5, 2026 907 PM", "2026-03-05T21:07:00"),
            ("March 5, 2026 0907 AM", "2026-03-05T09:07:00"),
            ("Sept 15, 2026 12:07 AM - a - b.c", "2026-09-15T00:07:00"),
            ("Mar 5, 2026 1207\u{202f}PM", "2026-03-05T12:07:00"),
            ("05 March 2026 2107", "2026-03-05T21:07:00"),
        ] {
            let name = format!("1-2 - Ada - Example - {stamp}");
            let fields = NAME.captures(&name).unwrap();
            assert_eq!(
                (&fields["name"], time(&fields).unwrap().to_string().as_str()),
                ("Ada - Example", expected)
            );
        }
    }
}
