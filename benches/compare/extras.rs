//! What the checks beyond right output cost, and what a program that never ends costs.

use std::time::Duration;

use anyhow::{Result, ensure};

use crate::classes::{self, CLASS_SIZE};
use crate::lab::{Lab, repository};
use crate::measure::race;
use crate::report::{self, Target, row};

const RULES: &str = r#"
rules.required-classes = { names = ["Maze", "LocationStack"], points = 1 }
rules.provided-unchanged = { points = 1 }
rules.no-recursion = { points = 1 }
rules.forbidden = { names = ["std::vector", "std::cout"], points = 1 }
"#;

pub fn diagnosis_rules_and_memory(lab: &Lab) -> Result<()> {
    let class = classes::sources(lab, "mixed", CLASS_SIZE)?;
    classes::break_a_third(&class)?;
    // Each extra must show that it ran, since a failure of one only drops its findings.
    let with = |settings: &str, kind: Option<&str>| {
        lab.configure(settings)?;
        let (graded, results) = (lab.grade_cold("mixed")?, lab.results()?);
        let has =
            |kind| results.submissions.iter().flat_map(|one| &one.findings).any(|found| found.kind == kind);
        ensure!(kind.is_none_or(has) && !has("not-checked"), "`{settings}` did not do its work");
        Ok(graded)
    };
    let [plain, diagnosis, rules, memory] = race(lab.rounds, |_| {
        Ok([
            with("", None)?,
            with("diagnose = true", Some("neighbor-order"))?,
            with(RULES, Some("forbidden"))?,
            with("memory-check = {}", Some("memory-error"))?,
        ])
    })?;
    lab.require_agreement(&lab.baseline("pipeline.sh", &class)?)?;
    let plain = ("without", &plain);
    row("diagnosis, a third of the C++ class failing", &diagnosis, plain, Target::Within(1.25));
    row("course rules, the same class", &rules, plain, Target::None);
    row("memory check, the same class", &memory, plain, Target::None);
    Ok(())
}

pub fn looping(lab: &Lab) -> Result<()> {
    lab.write("loops/C++/loops.cpp", "int main() { for (volatile int i = 0;; i = 0) {} }\n")?;
    lab.write("loops/Python/loops.py", "while True:\n    pass\n")?;
    lab.write(
        "loops/Java/Loops.java",
        "class Loops { public static void main(String[] a) { while (true) {} } }\n",
    )?;
    let course = repository("grade.toml").to_string_lossy().into_owned();
    for (language, assignment) in [("C++", "dfs"), ("C++", "bfs"), ("Python", "dfs"), ("Java", "bfs")] {
        lab.remove("cache")?;
        let graded = lab
            .mazegrade(&["grade", &format!("loops/{language}"), "-c", &course, "-a", assignment])?
            .succeeded()?;
        let results = std::fs::read_to_string(lab.path(&format!("results/{assignment}/results.json")))?;
        ensure!(results.contains("\"timeout\""), "the program did not time out");
        let work = format!("an endless {language} loop, shipped `{assignment}`");
        let result = format!("{} of CPU", report::seconds(graded.cpu));
        report::bounded(&work, &graded, &result, ("5 s", graded.cpu <= Duration::from_secs(5)));
    }
    Ok(())
}
