//! The instructor's table of extensions and score adjustments.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use jiff::Span;
use jiff::fmt::strtime;
use serde::Serialize;

use super::lateness::{Deadline, Extension};
use super::roster::Roster;
use crate::config::late::{Due, Late};
use crate::gradebook::sheet::{self, Row, Sheet};
use crate::text;

const COLUMNS: [&str; 4] = ["id", "extension", "points", "reason"];

#[derive(Debug, Default, Serialize)]
pub struct Adjustment {
    pub extension: Option<Extension>,
    /// Points to add, each with its reason.
    pub points: Vec<(f64, String)>,
}

pub fn load(
    path: &Path,
    roster: &Roster,
    late: Option<&Late>,
) -> anyhow::Result<BTreeMap<String, Adjustment>> {
    let file = path.display();
    let bytes = std::fs::read(path).with_context(|| format!("cannot read the adjustments file {file}"))?;
    let mut adjustments = BTreeMap::new();
    if text::decode(&bytes).trim().is_empty() {
        return Ok(adjustments);
    }
    let is_header =
        |row: &Row, _: &[Row]| (row.cells.len() > 1 && row.position(&["id"]).is_some()).then_some(());
    let Some((sheet, ())) = Sheet::read(&bytes, is_header).with_context(|| file.to_string())? else {
        bail!("{file}:1: the table needs the heading line `{}`", COLUMNS.join(","));
    };
    let columns = columns(&sheet.header).with_context(|| format!("{file}:{}", sheet.header.line))?;
    for row in sheet.rows.iter().filter(|row| !row.cells[0].trim_start().starts_with('#')) {
        let cells = columns.map(|column| row.get(column));
        let added = sheet.check_width(row).and_then(|()| add(&mut adjustments, cells, roster, late));
        added.with_context(|| format!("{file}:{}", row.line))?;
    }
    Ok(adjustments)
}

/// Where each of [`COLUMNS`] is. Staff may keep columns of their own, but not under a near miss of ours.
fn columns(header: &Row) -> anyhow::Result<[Option<usize>; 4]> {
    let columns = COLUMNS.map(|name| header.position(&[name]));
    for (index, heading) in header.cells.iter().map(|heading| heading.trim()).enumerate() {
        let missing =
            COLUMNS.into_iter().zip(columns).filter(|(_, found)| found.is_none()).map(|(name, _)| name);
        if let Some(meant) = text::closest(heading, missing).filter(|_| !columns.contains(&Some(index))) {
            bail!("unknown column {heading:?}; did you mean {meant:?}?");
        }
        ensure!(
            columns.contains(&Some(index)) || !COLUMNS.contains(&heading.to_lowercase().as_str()),
            "the column {heading:?} occurs twice; keep one"
        );
    }
    Ok(columns)
}

fn add(
    adjustments: &mut BTreeMap<String, Adjustment>,
    [id, extension, points, reason]: [&str; 4],
    roster: &Roster,
    late: Option<&Late>,
) -> anyhow::Result<()> {
    ensure!(!id.is_empty(), "the row has no id");
    let id = roster.find(id)?;
    ensure!(
        !extension.is_empty() || !points.is_empty(),
        "the row for {id} has neither `extension` nor `points`"
    );
    ensure!(!reason.is_empty(), "the row for {id} has no `reason`, which the student will see");
    ensure!(
        !reason.contains(char::REPLACEMENT_CHARACTER),
        "the reason is not UTF-8; save the file as CSV UTF-8"
    );
    let reason = text::visible(reason.split_whitespace().collect::<Vec<_>>().join(" "));
    let adjustment = adjustments.entry(id.into()).or_default();
    if !extension.is_empty() {
        let late = late.context("an extension needs a due date; add a `late` table to grade.toml")?;
        ensure!(adjustment.extension.is_none(), "{id} already has an extension; keep one");
        adjustment.extension =
            Some(Extension { deadline: deadline(extension, late)?, reason: reason.clone() });
    }
    if !points.is_empty() {
        let points = sheet::number(points).with_context(|| {
            format!(
                "{points:?} is not a clear number of points; write 5 to add points or -2.5 to take them off"
            )
        })?;
        adjustment.points.push((points, reason));
    }
    Ok(())
}

fn deadline(written: &str, late: &Late) -> anyhow::Result<Deadline> {
    if written.eq_ignore_ascii_case("waived") {
        return Ok(Deadline::Waived);
    }
    let due = late.due.in_zone(&late.time_zone)?;
    let extended = match written.to_lowercase().parse::<Span>() {
        Ok(length) => due.checked_add(length)?,
        Err(_) => date(written)?.in_zone(&late.time_zone)?,
    };
    ensure!(extended >= due, "the extension {written:?} ends before the due date, {}", due.datetime());
    Ok(Deadline::At(extended.timestamp()))
}

/// A spreadsheet saves dates in its user's local form, which is fine when it can mean only one day.
fn date(written: &str) -> anyhow::Result<Due> {
    if let Ok(date) = Due::parse(written) {
        return Ok(date);
    }
    let spaced = written.replace(['/', '.', '-', ','], " ").split_whitespace().collect::<Vec<_>>().join(" ");
    let days =
        ["%Y %m %d", "%m %d %Y", "%d %m %Y", "%d %b %Y", "%b %d %Y", "%m %d %y", "%d %m %y", "%d %b %y"];
    let times = [
        ("", ""),
        (" %H:%M", " %H:%M"),
        (" %I:%M %p", " %H:%M"),
        (" %H:%M:%S", " %T"),
        (" %I:%M:%S %p", " %T"),
    ];
    let read = |day: &str, (time, standard): (&str, &str)| {
        let parsed = strtime::parse(format!("{day}{time}"), &spaced).ok()?;
        parsed.to_date().ok().filter(|date| date.year() >= 2000)?;
        parsed.to_string(format!("%F{standard}")).ok()
    };
    let readings: BTreeSet<String> =
        days.iter().flat_map(|day| times.map(|time| read(day, time))).flatten().collect();
    match Vec::from_iter(&readings)[..] {
        [only] => Due::parse(only).map_err(anyhow::Error::msg),
        [] => bail!(
            "{written:?} is not an extension; write a length (\"2 days\", \"12 hours\"), \
             a new deadline (\"2026-03-08 17:00\") or \"waived\""
        ),
        _ => bail!(
            "{written:?} could mean {}; write the one you mean in that form",
            Vec::from_iter(readings).join(" or ")
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_local_date_is_read_when_it_has_one_meaning() {
        for written in [
            "3/16/2026",
            "16.03.2026",
            "16 Mar 2026",
            "2026/3/16",
            "3/16/26 23:59",
            "16-Mar-26",
            "3/16/2026 11:59 PM",
        ] {
            assert_eq!(String::from(date(written).unwrap()), "2026-03-16T23:59:59", "{written}");
        }
        assert_eq!(String::from(date("3/3/2026 5:00:00 PM").unwrap()), "2026-03-03T17:00:00");
    }
}
