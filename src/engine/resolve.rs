//! Settles which program in a submission is the one to grade.

use super::{Grader, Run, Subject, Withheld};
use crate::build::Variant;
use crate::intake::{Contents, Entry};
use crate::policy::Policy;
use crate::results::{Build, BuildError, Finding, Verdict};
use crate::suite::Scope;
use crate::text;

pub struct Resolved<'a> {
    /// Every rename and choice made on the way.
    pub findings: Vec<Finding>,
    /// The program, which may fail to build, or the report that there is none.
    pub subject: Result<Subject<'a>, Build>,
}

impl Grader<'_> {
    /// The submission's files, with any staff repairs laid over them.
    pub fn contents(&self, entry: &Entry, policy: Option<&Policy>) -> Result<Contents, Withheld> {
        Ok(policy.map_or_else(|| entry.load(), |policy| policy.contents(entry))?)
    }

    pub fn resolve(&self, contents: Contents) -> Result<Resolved<'_>, Withheld> {
        let Contents { files, mut findings } = contents;
        let search = self.builder.find(&files)?;
        drop(files);
        findings.extend(search.findings);

        let rivals = search.candidates.len();
        let (mut best, mut first_failure) = (None, None);
        let mut best_merit = (0.0, 0);
        let is_blind = search.guessed && self.suite.visible_cases().next().is_none();
        for recipe in search.candidates {
            let mut subject = Subject::new(self, recipe, Variant::Plain)?;
            if !search.guessed {
                best = Some(subject);
                break;
            }
            if !subject.builds() {
                first_failure.get_or_insert(subject.build_report());
                continue;
            }
            if is_blind {
                best = Some(subject);
                break;
            }
            // Visible cases may be worth no points, so the right answers count too.
            let marks = self.mark(&mut subject, Scope::Visible)?;
            let is_right = |run: &Run| matches!(run.verdict, Verdict::Pass | Verdict::WrongFormat);
            let merit = (marks.raw_score(), marks.ran().iter().filter(|(_, run)| is_right(run)).count());
            if merit > best_merit {
                (best, best_merit) = (Some(subject), merit);
            }
        }

        let Some(subject) = best else {
            let message = match rivals {
                0 => "no solver found".to_owned(),
                _ => format!(
                    "no solver found: tried {}, and none passes a case",
                    text::count(rivals, "possible program")
                ),
            };
            findings.push(Finding::note("no-solver", &message).for_review());
            let error = Some(BuildError { message, location: None });
            return Ok(Resolved {
                findings,
                subject: Err(Build { error, ..first_failure.unwrap_or_default() }),
            });
        };
        findings.extend(subject.recipe.findings.iter().cloned());
        let files = text::list(subject.recipe.student_files());
        if is_blind {
            let message =
                format!("The program made of {files} is a guess, which no visible case could test.");
            findings.push(Finding::note("program-chosen", message).for_review());
        } else if search.guessed && rivals > 1 {
            let message = format!(
                "Of {rivals} possible programs, the one made of {files} did best on the visible cases."
            );
            findings.push(Finding::note("program-chosen", message));
        }
        Ok(Resolved { findings, subject: Ok(subject) })
    }
}
