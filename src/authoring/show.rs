//! One case and its answer, for the terminal.

use anyhow::Context;

use super::references::Solver;
use crate::config::Selected;
use crate::config::units::Time;
use crate::judge::{Answer, CaseJudge};
use crate::report::terminal::picture;
use crate::report::terminal::style::{STRONG, paint, paragraphs, quoted};
use crate::results::{Verdict, group_of};
use crate::{suite, text};

/// Bytes shown of an input or an answer.
const SHOWN_TEXT: usize = 16 << 10;

/// Reads only this case and runs nothing, so it works while the rest of the suite is broken.
pub fn case(assignment: Selected<'_>, typed: &str) -> anyhow::Result<String> {
    let (settings, cases) = (assignment.settings, suite::list(assignment)?);
    let ids: Vec<&str> = cases.iter().map(|case| &*case.id).collect();
    let case = &cases[suite::position_of(typed, &ids)?];
    let input = suite::read_case_file(settings, &case.input)?;
    let reference =
        case.reference.as_deref().map(|path| suite::read_case_file(settings, path)).transpose()?;

    let is_hidden = settings.groups.get(group_of(&case.id)).is_some_and(|group| group.hidden);
    let mut blocks = vec![format!(
        "{}: {}, {} of CPU time\n",
        paint(STRONG, text::visible(&case.id)),
        if is_hidden { "hidden" } else { "visible" },
        Time(settings.limits_of(&case.id).cpu)
    )];
    blocks.push(block(&text::path(&case.input), &input));
    blocks.extend(case.reference.iter().zip(&reference).map(|(path, bytes)| block(&text::path(path), bytes)));

    match Solver::of(settings) {
        Some(Solver(panel)) => {
            let judge = panel.judge.prepare(input, None);
            let judge = judge.with_context(|| format!("{} does not parse", text::path(&case.input)))?;
            let verdict =
                reference.map(|bytes| judge.judge(Answer::of(&bytes))).transpose()?.map(|one| one.verdict);
            if verdict != Some(Verdict::Pass) {
                let title = if verdict.is_some() {
                    "that reference output is stale; a right one"
                } else {
                    "a right output"
                };
                blocks.push(block(title, &judge.solve().unwrap_or_default()));
            }
            blocks.push(drawing(&*judge));
        }
        None if reference.is_none() => {
            blocks.push(
                "It has no reference output; write one with `mazegrade cases bless --program PATH`.\n".into(),
            );
        }
        None => {}
    }
    Ok(paragraphs(blocks))
}

/// The maze with a right path, or nothing for a judge that does not draw.
pub(super) fn drawing(judge: &dyn CaseJudge) -> String {
    judge.illustrate(Answer::NOTHING).picture.as_ref().map(picture).unwrap_or_default()
}

fn block(title: &str, bytes: &[u8]) -> String {
    let title = if bytes.is_empty() { format!("{title} (empty)") } else { title.to_owned() };
    quoted(&title, &text::excerpt(bytes, SHOWN_TEXT), usize::MAX)
}
