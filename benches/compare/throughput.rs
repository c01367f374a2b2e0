//! Whole classes and single checks, against the shell pipeline.

use std::fs;

use anyhow::{Result, ensure};

use crate::classes::{self, CLASS_SIZE};
use crate::lab::{CASES, Lab};
use crate::measure::race;
use crate::report::{self, Target, row};

pub fn sources(lab: &Lab) -> Result<()> {
    lab.configure("")?;
    let class = classes::sources(lab, "sources", CLASS_SIZE)?;
    let [pipeline, cold] = race(lab.rounds, |_| {
        let (pipeline, cold) = (lab.baseline("pipeline.sh", &class)?, lab.grade_cold("sources")?);
        lab.require_all_passed(&pipeline, CLASS_SIZE)?;
        Ok([pipeline, cold])
    })?;
    let work = format!("{CLASS_SIZE} four-file C++ submissions × {CASES} cases, empty cache");
    row(&work, &cold, ("pipeline", &pipeline), Target::Faster(3.5));

    let nothing = "Built 0 programs, made 0 runs";
    let [same, points, submission, case] = race(lab.rounds, |round| {
        let same = lab.grade("sources")?.did(nothing)?;
        lab.configure(&format!("groups.all.points = {}", round + 1))?;
        let points = lab.grade("sources")?.did(nothing)?;
        classes::edit(lab, &class[0], round)?;
        let submission = lab.grade("sources")?.did(&format!("Built 1 program, made {CASES} runs"))?;
        lab.write_case("added", format!("2\n0 {round}\n1 {round}\n0 {round}\n1 {round}\n").as_bytes())?;
        let case = lab.grade("sources")?.did(&format!("made {CLASS_SIZE} runs"))?;
        ["in", "out"]
            .into_iter()
            .try_for_each(|end| fs::remove_file(lab.path(&format!("cases/all/added.{end}"))))?;
        Ok([same, points, submission, case])
    })?;
    let cold = ("the cold run", &cold);
    row("the same class, nothing changed", &same, cold, Target::Within(0.02));
    row("only points changed", &points, cold, Target::Within(0.02));
    row(&format!("one submission changed (1 build, {CASES} runs)"), &submission, cold, Target::None);
    row(&format!("one case added ({CLASS_SIZE} runs)"), &case, cold, Target::None);
    Ok(())
}

pub fn executables(lab: &Lab) -> Result<()> {
    lab.configure("")?;
    let class = classes::executables(lab, "executables", CLASS_SIZE)?;
    let [pipeline, bare, ours] = race(lab.rounds, |_| {
        let (pipeline, bare) = (lab.baseline("pipeline.sh", &class)?, lab.baseline("start-only.sh", &class)?);
        let ours = lab.grade_cold("executables")?;
        lab.require_all_passed(&pipeline, CLASS_SIZE)?;
        Ok([pipeline, bare, ours])
    })?;
    let work = format!("{CLASS_SIZE} dynamically linked executables × {CASES} cases");
    row(&work, &ours, ("pipeline", &pipeline), Target::Faster(2.5));
    row("the same", &ours, ("a loop that only starts them", &bare), Target::Within(1.15));
    if which::which("oj").is_ok() {
        // It exits with an error unless every case passes.
        row("the same", &ours, ("oj test", &lab.baseline("oj.sh", &class)?), Target::Faster(2.0));
    }
    Ok(())
}

pub fn check_after_an_edit(lab: &Lab) -> Result<()> {
    lab.configure("")?;
    let class = classes::sources(lab, "work", 1)?;
    lab.remove("cache")?;
    let check = || lab.mazegrade(&["check", "work/s0000"])?.succeeded();
    let first = check()?;
    let [pipeline, ours] = race(3 * lab.rounds, |round| {
        classes::edit(lab, &class[0], round)?;
        let pipeline = lab.baseline("pipeline.sh", &class)?;
        ensure!(pipeline.stdout.lines().count() == CASES, "the pipeline failed a correct submission");
        Ok([pipeline, check()?])
    })?;
    row("`check` after editing one file", &ours, ("pipeline", &pipeline), Target::Faster(3.0));
    row("the very first `check`, empty cache", &first, ("pipeline", &pipeline), Target::None);
    Ok(())
}

/// One round only: it takes minutes, and so averages itself.
pub fn scale(lab: &Lab) -> Result<()> {
    lab.configure("")?;
    let grade = |count: usize| {
        classes::executables(lab, "many", count)?;
        let graded = lab.grade_cold("many")?;
        ensure!(graded.stdout.contains(&format!("{count} with full marks")), "a correct submission failed");
        Ok(graded)
    };
    let (small, large) = (grade(200)?, grade(2000)?);
    row(&format!("2,000 executables × {CASES} cases"), &large, ("200 of them", &small), Target::Within(11.0));
    let is_lean = large.peak_memory.is_some_and(|peak| peak < 300_000_000);
    report::bounded("the same", &large, &report::megabytes(large.peak_memory), ("300 MB", is_lean));
    lab.remove("many")
}
