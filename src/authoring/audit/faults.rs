//! Tries every known fault on the suite.

use rayon::prelude::*;

use super::cases;
use super::report::{Problem, Section};
use crate::engine::Grader;
use crate::judge::{KnownFault, Tutor};
use crate::results::Verdict;
use crate::suite::Case;

pub fn catalogue(grader: &Grader<'_>, tutor: &dyn Tutor) -> anyhow::Result<Section> {
    let catches = |case: &Case, fault: &KnownFault| {
        let judgement = case.judge.judge(tutor.faulty_output(fault, &case.input).answer());
        judgement.is_ok_and(|judgement| judgement.verdict != Verdict::Pass)
    };
    let (faults, cases) = (tutor.faults(), cases::that_count(&grader.suite));
    let catchers: Vec<Option<&Case>> =
        faults.par_iter().map(|fault| cases.iter().copied().find(|case| catches(case, fault))).collect();
    let survivors = faults.iter().zip(catchers).filter(|(_, case)| case.is_none_or(|case| case.hidden));

    let (mut problems, mut offered) = (Vec::new(), Vec::<Case>::new());
    for (fault, hidden) in survivors {
        let program = format!("a program that {} ({})", fault.description, fault.kind);
        let what = match hidden {
            Some(case) => format!("{program} is caught only by hidden cases, such as {}", case.id),
            None => format!("{program} survives every case"),
        };
        if let Some(case) = offered.iter().find(|case| catches(case, fault)) {
            problems
                .push(Problem::new(what, format!("The input called {} above would catch it too.", case.id)));
            continue;
        }
        let Some(input) = tutor.catching_input(fault) else {
            problems.push(Problem::new(what, "Add a visible case that it fails."));
            continue;
        };
        let name = format!("new-{}.in", offered.len() + 1);
        let case = Case::new(&name, input.into(), None, grader.settings().limits(), &grader.panel)?;
        problems.push(Problem::with_catcher(what, &case));
        offered.push(case);
    }
    let summary = format!("visible cases catch {} of {}", faults.len() - problems.len(), faults.len());
    Ok(Section { title: "known faults", summary: Ok(summary), problems })
}
