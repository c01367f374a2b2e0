//! Sets up the judge that an assignment names.

use super::lines::Lines;
use super::maze::{BfsJudge, Destination, DfsJudge, MazeTutor};
use super::tokens::Tokens;
use super::{Checker, Judge, Tutor};
use crate::cache::Key;
use crate::config::{Assignment, JudgeKind};

pub struct Panel {
    pub judge: Box<dyn Judge>,
    /// Present when the judge knows its problem.
    pub tutor: Option<Box<dyn Tutor>>,
    /// Covers everything that can change this judge's verdicts.
    pub key: Key,
}

impl Panel {
    /// `checker` is called only for a judge that uses one.
    pub fn new<E>(settings: &Assignment, checker: impl FnOnce() -> Result<Checker, E>) -> Result<Self, E> {
        let mut key = Key::builder("judge").value(&(settings.judge, &settings.compare, &settings.maze));
        let mut tutor: Option<Box<dyn Tutor>> = None;
        let judge: Box<dyn Judge> = match settings.judge {
            JudgeKind::MazeDfs => {
                let judge = DfsJudge::new(&settings.maze);
                tutor = Some(Box::new(MazeTutor::new(judge.clone())));
                Box::new(judge)
            }
            JudgeKind::MazeBfs => {
                let judge = BfsJudge::new(&settings.maze, Destination::of(settings));
                tutor = Some(Box::new(MazeTutor::new(judge.clone())));
                Box::new(judge)
            }
            JudgeKind::Lines => Box::new(Lines { exact: settings.compare.exact }),
            JudgeKind::Tokens => Box::new(Tokens(settings.compare.clone())),
            JudgeKind::Kattis | JudgeKind::Testlib => {
                let checker = checker()?;
                key = key.value(&checker.key());
                Box::new(checker)
            }
        };
        Ok(Self { judge, tutor, key: key.finish() })
    }
}
