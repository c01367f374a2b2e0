use mazegrade::build::{Origin, Source};
use mazegrade::config::Assignment;
use mazegrade::config::program::Language;
use mazegrade::files::File;
use mazegrade::results::Category;
use mazegrade::rules::{self, Report};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Outcome {
    Clean,
    Review,
    Broken,
}

pub fn student(path: &str, text: &str) -> Source {
    Source { file: File::new(path, text.as_bytes()), origin: Origin::Student(path.into()) }
}

pub fn instructor(path: &str, text: &str) -> Source {
    Source { file: File::new(path, text.as_bytes()), origin: Origin::Provided { replaced: None } }
}

pub fn assignment(rules: &str) -> Assignment {
    toml::from_str(&format!("judge = 'lines'\ncases = 'cases'\n[rules]\n{rules}")).unwrap()
}

pub fn check(rules: &str, sources: &[Source]) -> Report {
    let is_c = sources.iter().any(|source| source.file.extension() == Some("c"));
    rules::check(&assignment(rules), Some((if is_c { Language::C } else { Language::Cpp }, sources)))
}

/// Also checks that points are lost exactly when a rule is broken, so give every rule a price.
pub fn outcome(report: &Report) -> Outcome {
    let is_broken = report.findings.iter().any(|finding| finding.category == Category::Rule);
    assert_eq!(is_broken, !report.deductions.is_empty(), "{report:#?}");
    match &report.findings[..] {
        [] => Outcome::Clean,
        _ if is_broken => Outcome::Broken,
        findings => {
            assert!(findings.iter().all(|finding| finding.review), "{report:#?}");
            Outcome::Review
        }
    }
}

/// Checks one-file programs, and lists all that come out otherwise.
pub fn expect(expected: Outcome, rules: &str, programs: &[&str]) {
    let mut wrong = String::new();
    for program in programs {
        let report = check(rules, &[student("main.cpp", program)]);
        if outcome(&report) != expected {
            wrong += &format!("\n{program}\n=> {:?}\n", messages(&report));
        }
    }
    assert!(wrong.is_empty(), "expected {expected:?}:{wrong}");
}

/// "FILE:LINE kind: message" for each finding.
pub fn messages(report: &Report) -> Vec<String> {
    let lines = report.findings.iter().map(|finding| {
        let place = finding.location.as_ref().map(|location| format!("{location} ")).unwrap_or_default();
        format!("{place}{}: {}", finding.kind, finding.message)
    });
    lines.collect()
}
