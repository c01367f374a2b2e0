//! From a program's runs to what is wrong with it.

use std::cmp::Reverse;

use super::MazeTutor;
use super::dialect::{Dialect, MazeOf};
use crate::judge::tutor::Cause;
use crate::judge::{Diagnosis, Trial};
use crate::maze::faults::{Match, Pattern, Seen, Sighting, Variant};
use crate::results::Verdict;
use crate::text;

/// The catalogue is tried on the smallest inputs, up to this many bytes in all, and on more only
/// until a few failures are among them.
const STUDIED_BYTES: usize = 16 << 10;
const FEWEST_FAILURES: usize = 3;

type Record<'a, D> = (MazeOf<D>, &'a Trial<'a>);

impl<D: Dialect> MazeTutor<D> {
    pub(super) fn study(&self, trials: &[Trial<'_>]) -> Vec<Diagnosis> {
        let mut records: Vec<Record<'_, D>> =
            trials.iter().map(|trial| (Self::maze(trial.input), trial)).collect();
        records.sort_by_key(|(_, trial)| trial.input.len());
        let mut found: Vec<Diagnosis> =
            self.known_fault(&records).into_iter().chain(self.wording(&records)).collect();

        let mut open =
            distinct(trials.iter().map(|trial| trial.verdict).filter(|verdict| verdict.is_failure()));
        open.retain(|verdict| found.iter().all(|diagnosis| !diagnosis.verdicts.contains(verdict)));
        // One bug may crash on this maze and answer that one wrongly.
        match (found.is_empty() && open.len() > 1).then(|| Self::pattern(&records, &open)).flatten() {
            Some(pattern) => found.push(pattern),
            None => found.extend(open.iter().filter_map(|&verdict| Self::pattern(&records, &[verdict]))),
        }
        found.sort_by_key(|diagnosis| {
            Reverse(trials.iter().filter(|trial| diagnosis.verdicts.contains(&trial.verdict)).count())
        });
        found
    }

    /// `None` for a run that left no answer to look at.
    pub(super) fn sighting<'a>(
        &self,
        maze: &'a MazeOf<D>,
        trial: &Trial<'_>,
    ) -> Option<Sighting<'a, D::Fault>> {
        let seen = if trial.verdict == Verdict::Pass {
            Seen::Right
        } else {
            match self.dialect.read(maze, &text::decode(trial.answer?.output.unwrap_or_default())) {
                Some(reply) if D::Fault::is_right(maze, &reply) => Seen::Right,
                Some(reply) => Seen::Wrong(reply),
                None => Seen::Unreadable,
            }
        };
        Some(Sighting { maze, seen })
    }

    pub(super) fn is_misworded(&self, maze: &MazeOf<D>, trial: &Trial<'_>) -> bool {
        trial.verdict == Verdict::WrongFormat
            && self.sighting(maze, trial).is_none_or(|sighting| !matches!(sighting.seen, Seen::Wrong(_)))
    }

    fn known_fault(&self, records: &[Record<'_, D>]) -> Option<Diagnosis> {
        let (mut bytes, mut failures) = (0, 0);
        let studied = records.iter().take_while(|(_, trial)| {
            bytes += trial.input.len();
            let is_wanted = bytes <= STUDIED_BYTES || failures < FEWEST_FAILURES;
            failures += usize::from(trial.verdict.is_failure());
            is_wanted
        });
        let (sightings, verdicts): (Vec<_>, Vec<_>) =
            studied.filter_map(|(maze, trial)| Some((self.sighting(maze, trial)?, trial.verdict))).unzip();
        let Match { variant, advice } = Match::find(&self.variants, &sightings)?;
        let explained =
            sightings.iter().zip(verdicts).filter(|(sighting, _)| sighting.is_explained_by(variant));
        Some(Diagnosis {
            kind: variant.kind(),
            message: advice,
            verdicts: distinct(explained.map(|(_, verdict)| verdict)),
            cause: Cause::Fault(self.variants.iter().position(|&other| other == variant)?),
        })
    }

    fn wording(&self, records: &[Record<'_, D>]) -> Option<Diagnosis> {
        // A header that is missing or swapped is a wrong format too, but a fault of its own.
        let mut kept = records.iter().filter(|(_, trial)| trial.answer.is_some());
        kept.any(|(maze, trial)| self.is_misworded(maze, trial)).then(|| Diagnosis {
            kind: "wording",
            message: format!(
                "You give right answers in the wrong wording or layout. {}",
                self.dialect.instructions()
            ),
            verdicts: vec![Verdict::WrongFormat],
            cause: Cause::Wording,
        })
    }

    fn pattern(records: &[Record<'_, D>], verdicts: &[Verdict]) -> Option<Diagnosis> {
        let mazes: Vec<_> =
            records.iter().map(|(maze, trial)| (maze, verdicts.contains(&trial.verdict))).collect();
        let Pattern { kind, phrase, advice, feature, holders } = Pattern::find(&mazes)?;
        let does = match verdicts {
            [Verdict::Crash] => "crashes",
            [Verdict::Timeout] => "runs out of time",
            [Verdict::WrongAnswer] => "answers wrongly",
            [Verdict::WrongFormat] => "uses the wrong format",
            [_] => "goes over a limit",
            _ => "fails",
        };
        let failures = mazes.iter().filter(|(_, failed)| *failed).count();
        let share = if failures == holders {
            format!("all {holders}")
        } else {
            format!("{failures} of the {holders}")
        };
        Some(Diagnosis {
            kind,
            message: format!(
                "Your program {does} only on mazes {phrase}. It does so on {share} that were tried. {advice}"
            ),
            verdicts: verdicts.to_vec(),
            cause: feature.map_or(Cause::Size, Cause::Feature),
        })
    }
}

fn distinct(verdicts: impl Iterator<Item = Verdict>) -> Vec<Verdict> {
    verdicts.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}
