//! Sets up the judge that an assignment names.

use super::lines::Lines;
use super::maze::{BfsJudge, Destination, DfsJudge};
use super::tokens::Tokens;
use super::{Checker, Judge};
use crate::cache::Key;
use crate::config::{Assignment, JudgeKind};

pub struct Panel {
    pub judge: Box<dyn Judge>,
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
        Ok(Self { judge, key: key.finish() })
    }
}
