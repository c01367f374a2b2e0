//! Sets up the judge that an assignment names.

use super::lines::Lines;
use super::maze::{BfsDialect, BfsJudge, Destination, DfsDialect, DfsJudge, MazeTutor};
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
        let judge: Box<dyn Judge> = match settings.judge {
            JudgeKind::MazeDfs => Box::new(DfsJudge::new(&settings.maze)),
            JudgeKind::MazeBfs => Box::new(BfsJudge::new(&settings.maze, Destination::of(settings))),
            JudgeKind::Lines => Box::new(Lines { exact: settings.compare.exact }),
            JudgeKind::Tokens => Box::new(Tokens(settings.compare.clone())),
            JudgeKind::Kattis | JudgeKind::Testlib => {
                let checker = checker()?;
                key = key.value(&checker.key());
                Box::new(checker)
            }
        };
        let answers = settings.maze.clone();
        let tutor: Option<Box<dyn Tutor>> = match settings.judge {
            JudgeKind::MazeDfs => Some(Box::new(MazeTutor::new(DfsDialect(answers)))),
            JudgeKind::MazeBfs => {
                Some(Box::new(MazeTutor::new(BfsDialect(answers, Destination::of(settings)))))
            }
            _ => None,
        };
        Ok(Self { judge, tutor, key: key.finish() })
    }
}
