//! Writes an assignment's results folder and prints its score table.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::bail;

use super::{Exit, output};
use crate::fault::Fault;
use crate::report::terminal::style::{FAINT, paint, paragraphs};
use crate::report::{csv, html, terminal};
use crate::results::store::{self, Earlier, Update};
use crate::results::{Results, Status, StudentView};
use crate::text;

const REPORT: &str = "report.html";
const SHEET: &str = "grades.csv";

/// Fails at once, and not after the long work, if results for this shard cannot go in `folder`.
pub fn prepare(folder: &Path, shard: Option<u32>) -> anyhow::Result<()> {
    let _update = Update::begin(folder)?;
    shard.map_or(Ok(()), |_| require_same_shard(folder, store::read_earlier(folder).as_ref(), shard))
}

pub fn publish(results: &Results, folder: &Path) -> anyhow::Result<Exit> {
    output::report(terminal::class(results))?;
    let earlier =
        write(results, folder).map_err(|error| Fault(format!("the grades were not saved: {error:#}")))?;
    let written = format!("Wrote {REPORT}, {SHEET}, results.json and feedback/ in {}", text::path(folder));
    let changes = earlier.map(|earlier| terminal::changes(&earlier, results)).unwrap_or_default();
    output::report(format!("\n{}", paragraphs([changes, paint(FAINT, written) + "\n"])))?;
    let any_withheld = results.submissions.iter().any(|submission| submission.status == Status::Withheld);
    Ok(if any_withheld { Exit::Withheld } else { Exit::Done })
}

/// Returns the results that were replaced.
fn write(results: &Results, folder: &Path) -> anyhow::Result<Option<Earlier>> {
    let mut update = Update::begin(folder)?;
    let earlier = store::read_earlier(folder);
    require_same_shard(folder, earlier.as_ref(), results.provenance.shard.as_ref().map(|shard| shard.index))?;
    for submission in &results.submissions {
        update.put(
            feedback_page(&submission.id),
            html::feedback(&StudentView::of(results, submission)).as_bytes(),
        )?;
    }
    update.put(REPORT, html::staff(results).as_bytes())?;
    update.put(SHEET, &csv::grades(results)?)?;
    update.put_results(results)?;

    // Compared without case, since on some file systems the two are one file.
    let present: HashSet<String> =
        results.submissions.iter().map(|submission| submission.id.to_lowercase()).collect();
    let gone = earlier
        .iter()
        .flat_map(|earlier| &earlier.submissions)
        .filter(|one| !present.contains(&one.id.to_lowercase()));
    let pages: Vec<PathBuf> = gone.map(|one| feedback_page(&one.id)).collect();
    // Grading one late student, or the wrong folder, must not cost the rest of the class their results.
    if !pages.is_empty() {
        let reports = [store::RESULTS_FILE, SHEET, REPORT].map(PathBuf::from);
        let kept = update.keep_copies(reports.into_iter().chain(pages.clone()))?;
        let absent = text::count(pages.len(), "submission");
        output::note(format!(
            "the earlier results had {absent} that these lack, and are kept in {}",
            text::path(&kept)
        ));
    }
    update.commit(pages)?;
    Ok(earlier)
}

/// One shard's results must not replace another's, or the whole class's.
fn require_same_shard(folder: &Path, earlier: Option<&Earlier>, shard: Option<u32>) -> anyhow::Result<()> {
    let held = earlier.map(|earlier| earlier.provenance.shard.as_ref().map(|shard| shard.index));
    if shard.is_some() && held.is_some_and(|held| held != shard) {
        bail!("{} holds other results; give each shard its own --results folder", text::path(folder));
    }
    Ok(())
}

fn feedback_page(id: &str) -> PathBuf {
    Path::new("feedback").join(format!("{id}.html"))
}
