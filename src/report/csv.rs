//! `grades.csv`: one row for each submission, one column for each group.

use super::overview;
use crate::results::{Results, points};
use crate::text::spreadsheet_cell;

pub fn grades(results: &Results) -> csv::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut writer = csv::Writer::from_writer(&mut bytes);
    let fixed = ["id", "name", "status", "score", "max_score", "raw_score", "deductions", "review", "note"];
    let groups = results.groups.iter().map(|group| format!("group:{}", overview::group_label(&group.name)));
    writer.write_record(fixed.map(String::from).into_iter().chain(groups))?;
    // A withheld grade leaves its cells empty, so that nothing can read it as zero.
    let cell = |value: Option<f64>| value.map(points).unwrap_or_default();
    for submission in &results.submissions {
        let deductions =
            submission.deductions.iter().map(|one| format!("{} ({})", one.reason, points(-one.points)));
        let row = [
            spreadsheet_cell(&submission.id),
            spreadsheet_cell(&submission.name),
            submission.status.name().to_owned(),
            cell(submission.score),
            points(results.max_score),
            cell(submission.raw_score),
            spreadsheet_cell(&deductions.collect::<Vec<_>>().join("; ")),
            if submission.needs_review() { "yes" } else { "" }.to_owned(),
            spreadsheet_cell(&overview::headline(submission).unwrap_or_default()),
        ];
        let groups =
            results.groups.iter().map(|group| cell(overview::group_score(results, submission, group)));
        writer.write_record(row.into_iter().chain(groups))?;
    }
    writer.flush()?;
    drop(writer);
    Ok(bytes)
}
