//! Reads case files into a [`Suite`].

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, anyhow, bail};
use bstr::ByteSlice;
use rayon::prelude::*;

use super::{Case, CaseFiles, Group, Scope, Suite};
use crate::cache::{Cache, Key};
use crate::config::{Assignment, Selected};
use crate::exec::Limits;
use crate::judge::{Answer, CaseError, Panel};
use crate::results::{self, Verdict, group_of};
use crate::text;

/// Bytes in one case file.
const MAX_CASE_SIZE: u64 = 1 << 30;

impl Suite {
    /// Reads every case in `scope`. A case that cannot be trusted is an error.
    pub fn load(
        assignment: Selected<'_>,
        panel: &Panel,
        cache: &Cache,
        scope: Scope,
    ) -> anyhow::Result<Self> {
        let (suite, files) = Self::read_with_files(assignment, panel, scope)?;
        let key = suite
            .cases
            .iter()
            .fold(Key::builder("verified suite"), |key, case| key.value(&case.key))
            .finish();
        if cache.get::<()>(key).is_none() {
            let verdicts = suite.cases.par_iter().zip(&files).map(|(case, files)| verify(case, files));
            // A judge that fails here withholds the grades that it fails on, so that is no error yet.
            if verdicts
                .find_first(|verified| !matches!(verified, Ok(Verified::Accepted)))
                .transpose()?
                .is_none()
            {
                cache.put(key, &());
            }
        }
        Ok(suite)
    }

    /// Like [`Self::load`], without asking the judge about the reference outputs.
    pub fn read(assignment: Selected<'_>, panel: &Panel, scope: Scope) -> anyhow::Result<Self> {
        Ok(Self::read_with_files(assignment, panel, scope)?.0)
    }

    fn read_with_files(
        assignment: Selected<'_>,
        panel: &Panel,
        scope: Scope,
    ) -> anyhow::Result<(Self, Vec<CaseFiles>)> {
        let (groups, files) = arrange(assignment, super::list(assignment)?, scope)?;
        // Collected whole, so that the error reported is the first in order and not the quickest.
        let cases: Vec<_> =
            files.par_iter().map(|files| read_case(assignment.settings, panel, files)).collect();
        Ok((Self { groups, cases: cases.into_iter().collect::<anyhow::Result<_>>()? }, files))
    }
}

impl Case {
    /// A visible case that need not be in any file.
    pub fn new(
        id: &str,
        input: Arc<[u8]>,
        reference: Option<Arc<[u8]>>,
        limits: Limits,
        panel: &Panel,
    ) -> Result<Self, CaseError> {
        let key = Key::builder("case").value(&(panel.key, limits, reference.is_some())).bytes(&input);
        let key = key.bytes(reference.as_deref().unwrap_or_default()).finish();
        let judge = panel.judge.prepare(input.clone(), reference.clone())?;
        Ok(Self { id: id.into(), hidden: false, input, reference, limits, judge, key })
    }
}

/// Sorts the cases into their groups, leaving out those beyond `scope`.
fn arrange(
    assignment: Selected<'_>,
    files: Vec<CaseFiles>,
    scope: Scope,
) -> anyhow::Result<(Vec<Group>, Vec<CaseFiles>)> {
    let table = &assignment.settings.groups;
    if files.is_empty() {
        let problem = format!("{} holds no cases", text::path(&assignment.settings.cases));
        bail!(assignment.mistake(&["cases"], &problem, "a case is a file whose name ends in .in"));
    }
    let mut folders: BTreeMap<String, Vec<CaseFiles>> = BTreeMap::new();
    for case in files {
        folders.entry(group_of(&case.id).to_owned()).or_default().push(case);
    }
    if !table.is_empty()
        && let Some((folder, cases)) = folders.iter().find(|(folder, _)| !table.contains_key(*folder))
    {
        bail!(ungrouped(assignment, folder, &cases[0], &folders));
    }

    let names: Vec<String> =
        if table.is_empty() { folders.keys().cloned().collect() } else { table.keys().cloned().collect() };
    let (mut groups, mut arranged) = (Vec::new(), Vec::new());
    for name in names {
        let (settings, cases) = (table.get(&name), folders.remove(&name).unwrap_or_default());
        let summary = results::Group {
            points: settings.map_or(cases.len() as f64, |group| group.points.0),
            hidden: settings.is_some_and(|group| group.hidden),
            requires: settings.and_then(|group| group.requires.clone()),
            name,
        };
        let first = arranged.len();
        if scope == Scope::All || !summary.hidden {
            if cases.is_empty() {
                let folder = text::path(&assignment.settings.cases.join(&summary.name));
                let help = format!("put .in files in {folder}, or remove the group");
                bail!(assignment.mistake(&["groups", &summary.name], "this group has no cases", &help));
            }
            arranged.extend(cases);
        }
        groups.push(Group {
            scoring: settings.map(|group| group.scoring).unwrap_or_default(),
            requires: summary.requires.as_ref().and_then(|name| table.get_index_of(name)),
            cases: first..arranged.len(),
            summary,
        });
    }
    if arranged.is_empty() {
        bail!("every group of this assignment is hidden, so there is nothing to check without --staff");
    }
    Ok((groups, arranged))
}

fn ungrouped(
    assignment: Selected<'_>,
    folder: &str,
    case: &CaseFiles,
    folders: &BTreeMap<String, Vec<CaseFiles>>,
) -> anyhow::Error {
    let problem = format!("{} belongs to no group", text::path(&case.input));
    let empty =
        assignment.settings.groups.keys().map(String::as_str).filter(|name| !folders.contains_key(*name));
    anyhow!(match text::closest(folder, empty) {
        _ if folder.is_empty() => assignment.mistake(&["groups"], &problem, "move it into a group's folder"),
        Some(close) =>
            assignment.mistake(&["groups", close], &problem, &format!("did you mean `{folder}` here?")),
        None => {
            let help = format!("add [assignments.{}.groups.{folder}] with its points", assignment.name);
            assignment.mistake(&["groups"], &problem, &help)
        }
    })
}

fn read_case(settings: &Assignment, panel: &Panel, files: &CaseFiles) -> anyhow::Result<Case> {
    let input = read_case_file(settings, &files.input)?;
    let reference = files.reference.as_deref().map(|path| read_case_file(settings, path)).transpose()?;
    let group = settings.groups.get(group_of(&files.id));
    let limits = settings.limits_of(&files.id);
    if reference.as_ref().is_some_and(|reference| reference.len() as u64 > limits.output) {
        bail!("the reference output of {} is larger than output-limit; raise that limit", files.id);
    }
    match Case::new(&files.id, input, reference, limits, panel) {
        Ok(case) => Ok(Case { hidden: group.is_some_and(|group| group.hidden), ..case }),
        Err(CaseError::BadInput(why)) => bail!("the case {} does not parse: {why}", text::path(&files.input)),
        Err(CaseError::NoReference) => bail!(
            "the case {} has no reference output; add its .out file, or write it with `mazegrade cases bless`",
            text::path(&files.input)
        ),
    }
}

/// Reads an input or a reference output as programs will get it.
pub fn read_case_file(settings: &Assignment, path: &Path) -> anyhow::Result<Arc<[u8]>> {
    let cannot_read = || format!("cannot read {}", text::path(path));
    if path.metadata().with_context(cannot_read)?.len() > MAX_CASE_SIZE {
        bail!("{} is larger than 1 GiB, the limit for a case", text::path(path));
    }
    let bytes = std::fs::read(path).with_context(cannot_read)?;
    Ok(if settings.compare.exact { bytes } else { tidy(bytes) }.into())
}

/// Removes a byte-order mark and CRLF from text. They come from an editor, and would trip correct programs.
pub fn tidy(mut bytes: Vec<u8>) -> Vec<u8> {
    if encoding_rs::Encoding::for_bom(&bytes).is_some() {
        bytes = text::decode(&bytes).into_owned().into_bytes();
    }
    if bytes.contains(&b'\r') && !bytes.contains(&0) {
        bytes = bytes.replace("\r\n", "\n");
    }
    bytes
}

enum Verified {
    Accepted,
    JudgeFailed,
}

/// Fails if the judge rejects the reference output.
fn verify(case: &Case, files: &CaseFiles) -> anyhow::Result<Verified> {
    let (Some(reference), Some(path)) = (&case.reference, &files.reference) else {
        return Ok(Verified::Accepted);
    };
    let Ok(judgement) = case.judge.judge(Answer::of(reference)) else { return Ok(Verified::JudgeFailed) };
    if judgement.verdict != Verdict::Pass {
        bail!(
            "the judge rejects the reference output {}: {}\n\
             Correct the file or the judge's settings, or rewrite it with `mazegrade cases bless`.",
            text::path(path),
            judgement.staff_note.unwrap_or(judgement.reason),
        );
    }
    Ok(Verified::Accepted)
}
