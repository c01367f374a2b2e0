//! Grades one submission from its files to its score.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::run::Shown;
use super::{Resolved, Services, Subject, Withheld};
use crate::build::Builder;
use crate::config::{Assignment, Scoring, Selected};
use crate::intake::Entry;
use crate::judge::Panel;
use crate::memory;
use crate::policy::Policy;
use crate::results::{
    Finding, Group, GroupScore, Provenance, Results, SCHEMA, Status, Submission, Transcript, group_of,
    round_points,
};
use crate::score;
use crate::suite::{Case, Scope, Suite};

/// Everything that the submissions to one assignment share.
pub struct Grader<'a> {
    pub assignment: Selected<'a>,
    pub services: &'a Services<'a>,
    pub builder: Builder<'a>,
    pub panel: Panel,
    pub suite: Suite,
    /// The ids of the cases that the memory check runs.
    pub(super) memory_cases: Vec<Arc<str>>,
}

impl<'a> Grader<'a> {
    /// Fails on any mistake in the course, before anyone is graded.
    pub fn new(assignment: Selected<'a>, services: &'a Services<'a>, scope: Scope) -> anyhow::Result<Self> {
        assignment.require_paths(&["provided", "driver"])?;
        let panel = services.panel(assignment)?;
        let suite = Suite::load(assignment, &panel, services.cache, scope)?;
        Self::with_suite(assignment, services, panel, suite)
    }

    /// Like [`Grader::new`], for a suite that was loaded with `panel`.
    pub fn with_suite(
        assignment: Selected<'a>,
        services: &'a Services<'a>,
        panel: Panel,
        suite: Suite,
    ) -> anyhow::Result<Self> {
        let visible: Vec<&str> = suite.visible_cases().map(|case| &*case.id).collect();
        let chosen = assignment.settings.memory_check.as_ref().map(|check| memory::choose(check, &visible));
        let chosen = chosen.transpose().map_err(|problem| {
            assignment.mistake(&["memory-check", "cases"], &problem, "list visible cases or groups")
        })?;
        let memory_cases = chosen.into_iter().flatten().map(|index| visible[index].into()).collect();
        let builder = services.builder(assignment.settings)?;
        Ok(Self { assignment, services, builder, panel, suite, memory_cases })
    }

    pub fn settings(&self) -> &'a Assignment {
        self.assignment.settings
    }

    /// Results for this assignment that hold `submissions`.
    pub fn results(&self, submissions: Vec<Submission>) -> Results {
        Results {
            schema: SCHEMA,
            assignment: self.assignment.name.to_owned(),
            max_score: round_points(self.suite.max_score()),
            unchecked_points: round_points(self.suite.unchecked_points()),
            provenance: Provenance {
                version: env!("CARGO_PKG_VERSION").to_owned(),
                protection: self.services.runner.protection().name().to_owned(),
                ..Provenance::default()
            },
            groups: self.suite.groups.iter().map(|group| group.summary.clone()).collect(),
            submissions,
        }
    }

    /// Never fails: whatever goes wrong withholds this one grade.
    pub fn grade(&self, entry: &Entry, policy: Option<&Policy>) -> Submission {
        filled_or_withheld(entry, |submission| self.fill_in(submission, entry, policy))
    }

    /// Grades the submission on one case, worth one point, and keeps all that the program writes.
    pub fn grade_one_case(&self, entry: &Entry, case: &Case) -> (Results, Option<Transcript>) {
        let group =
            Group { name: group_of(&case.id).to_owned(), points: 1.0, hidden: case.hidden, requires: None };
        let mut transcript = None;
        let submission = filled_or_withheld(entry, |submission| {
            let mut score = 0.0;
            if let Some(mut subject) = self.build(submission, entry, None)?.filter(Subject::builds) {
                transcript = Some(subject.transcribe(case)?);
                let run = subject.run(&[case])?.remove(0);
                score = score::share([run.verdict], Scoring::EachCase, self.settings().wrong_format_credit);
                submission.status = Status::Graded;
                submission.groups = vec![GroupScore { name: group.name.clone(), score }];
                submission.cases = vec![run.outcome(case, Shown::InDetail)];
                submission.findings.extend(self.check_memory(&subject, &[(case, &run)], |_| true)?.findings);
            }
            (submission.raw_score, submission.score) = (Some(score), Some(score));
            Ok(())
        });
        let results = self.results(vec![submission]);
        (
            Results { max_score: group.points, unchecked_points: 0.0, groups: vec![group], ..results },
            transcript,
        )
    }

    /// Finds and builds the program, and leaves `submission` as a failed build would.
    fn build(
        &self,
        submission: &mut Submission,
        entry: &Entry,
        policy: Option<&Policy>,
    ) -> Result<Option<Subject<'_>>, Withheld> {
        let Resolved { findings, subject } = self.resolve(self.contents(entry, policy)?)?;
        submission.findings = findings;
        submission.status = Status::BuildFailed;
        submission.build = Some(subject.as_ref().map_or_else(Clone::clone, Subject::build_report));
        Ok(subject.ok())
    }

    fn fill_in(
        &self,
        submission: &mut Submission,
        entry: &Entry,
        policy: Option<&Policy>,
    ) -> Result<(), Withheld> {
        let subject = self.build(submission, entry, policy)?;
        let rules = self.check_rules(subject.as_ref());
        submission.findings.extend(rules.findings);

        let mut raw_score = 0.0;
        if let Some(mut subject) = subject.filter(Subject::builds) {
            let marks = self.mark(&mut subject, Scope::All)?;
            let memory =
                self.check_memory(&subject, &marks.ran(), |case| self.memory_cases.contains(&case.id))?;
            raw_score = marks.raw_score();
            submission.status = Status::Graded;
            submission.groups = marks.group_scores();
            submission.cases = marks.cases();
            submission.findings.extend(memory.findings);
            submission.deductions = [rules.deductions, memory.deductions].concat();
            self.diagnose(&mut subject, &marks, submission);
        }

        // Rules stop at zero first, so that they never eat into points that staff add.
        let mut score = score::after(raw_score, &submission.deductions);
        if let Some(policy) = policy {
            let ruling = policy.apply(entry, score, self.suite.max_score())?;
            score = score::after(score, &ruling.deductions);
            submission.deductions.extend(ruling.deductions);
            submission.findings.extend(ruling.findings);
        }
        submission.findings.sort_by_key(|finding| finding.category);
        submission.raw_score = Some(round_points(raw_score));
        submission.score = Some(round_points(score));
        for deduction in &mut submission.deductions {
            deduction.points = round_points(deduction.points);
        }
        Ok(())
    }
}

fn filled_or_withheld(
    entry: &Entry,
    fill: impl FnOnce(&mut Submission) -> Result<(), Withheld>,
) -> Submission {
    let blank = || Submission {
        id: entry.id.clone(),
        name: entry.name.clone(),
        handin: entry.handin.clone(),
        ..Submission::default()
    };
    let mut submission = blank();
    let Withheld { reason, for_staff } = match catch_unwind(AssertUnwindSafe(|| fill(&mut submission))) {
        Ok(Ok(())) => return submission,
        Ok(Err(withheld)) => withheld,
        Err(_) => Withheld { reason: "mazegrade hit a bug of its own".into(), for_staff: None },
    };
    let findings = for_staff.map(|message| Finding::note("withheld", message).for_staff_only());
    Submission {
        status: Status::Withheld,
        withheld_reason: Some(reason),
        findings: findings.into_iter().collect(),
        ..blank()
    }
}
