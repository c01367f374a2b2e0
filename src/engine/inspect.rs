//! The checks beyond right output: course rules and memory.

use super::{Grader, Run, Subject, Withheld};
use crate::build::{Origin, Source, Variant};
use crate::cache::Key;
use crate::config::memory::MemoryCheck;
use crate::fault::Fault;
use crate::memory;
use crate::results::{Finding, Verdict};
use crate::rules::{self, Report};
use crate::suite::Case;

impl Grader<'_> {
    pub(super) fn check_rules(&self, subject: Option<&Subject<'_>>) -> Report {
        let settings = self.settings();
        let program = subject.map(|subject| (subject.recipe.language, &subject.recipe.sources[..]));
        let Some((language, sources)) = program.filter(|_| !settings.rules.is_empty()) else {
            return rules::check(settings, program);
        };
        let mut key = Key::builder("rules").value(&(
            &settings.rules,
            &settings.sources,
            &settings.flags,
            &settings.driver,
            language,
        ));
        for Source { file, origin } in sources {
            key = key.value(&file.path).bytes(&file.bytes);
            key = match origin {
                Origin::Student(path) => key.value(&Ok::<_, ()>(path)),
                Origin::Provided { replaced } => key.value(&Err::<(), _>(replaced)),
            };
        }
        let (key, cache) = (key.finish(), self.services.cache);
        cache.get(key).unwrap_or_else(|| {
            let report = rules::check(settings, program);
            cache.put(key, &report);
            report
        })
    }

    /// Runs the chosen cases, and the smallest crash, under the sanitizers. A crash on hidden cases alone
    /// is explained to staff, and has no bearing on the grade.
    pub(super) fn check_memory(
        &self,
        subject: &Subject<'_>,
        ran: &[(&Case, &Run)],
        is_chosen: impl Fn(&Case) -> bool,
    ) -> Result<Report, Withheld> {
        let Some(check) = &self.settings().memory_check else { return Ok(Report::default()) };
        let not_checked = |why: &str| {
            let finding = Finding::note("not-checked", format!("Memory was not checked: {why}."));
            Ok(Report { findings: vec![finding], ..Report::default() })
        };
        if !self.builder.can_sanitize(&subject.recipe) {
            return not_checked("the check needs C or C++ source");
        }

        // A case that already ran into a limit would only do so again, more slowly.
        let finished = |verdict| {
            matches!(verdict, Verdict::Pass | Verdict::WrongAnswer | Verdict::WrongFormat | Verdict::Crash)
        };
        let chosen =
            ran.iter().filter(|(case, run)| finished(run.verdict) && !case.hidden && is_chosen(case));
        let mut cases: Vec<&Case> = chosen.map(|(case, _)| *case).collect();
        let crashes = ran.iter().filter(|(_, run)| run.verdict == Verdict::Crash).map(|(case, _)| *case);
        let crash = crashes.min_by_key(|case| (case.hidden, case.input.len()));
        cases.extend(crash.filter(|crash| !crash.hidden && cases.iter().all(|case| case.id != crash.id)));
        if cases.is_empty() {
            return not_checked("the program finished none of the cases that the check uses");
        }

        let explain = |sanitized: &mut Subject<'_>, cases: &[&Case], check: &MemoryCheck| {
            let runs = sanitized.run(cases)?;
            let explained = cases.iter().zip(&runs).map(|(case, run)| {
                (&*case.id, memory::explain(run.stderr.as_bytes(), &subject.recipe.sources))
            });
            let mut report = memory::report(check, explained.collect());
            // A run that was stopped never got to its leak check.
            if let Some((case, run)) = cases.iter().zip(&runs).find(|(_, run)| !finished(run.verdict)) {
                let message =
                    format!("Memory was not fully checked: with sanitizers, on {}, {}.", case.id, run.reason);
                report.findings.push(Finding::note("not-checked", message).for_review());
            }
            Ok::<_, Withheld>(report)
        };
        let attempt = || {
            let mut sanitized = Subject::new(self, subject.recipe.clone(), Variant::Sanitized)?;
            if !sanitized.builds() {
                let error = sanitized.build_report().error.map(|error| error.message).unwrap_or_default();
                return Err(Fault(format!("the build with sanitizers failed ({error})")).into());
            }
            let mut report = explain(&mut sanitized, &cases, check)?;
            if let Some(crash) = crash.filter(|crash| crash.hidden) {
                let hidden = explain(&mut sanitized, &[crash], &MemoryCheck::default()).unwrap_or_default();
                report.findings.extend(hidden.findings.into_iter().map(Finding::for_staff_only));
            }
            Ok::<_, Withheld>(report)
        };
        let is_priced = check.error_points.0 + check.leak_points.0 > 0.0;
        attempt().or_else(|withheld| if is_priced { Err(withheld) } else { not_checked(&withheld.reason) })
    }
}
