//! Applies each rule that can apply.

use super::code::{Limit, Program, Unit, is_code, preprocess};
use super::{Report, arrays, forbidden, provided, recursion, required};
use crate::build::{Kind, Source};
use crate::config::Assignment;
use crate::config::program::Language;
use crate::config::rules::Rules;
use crate::config::units::Points;
use crate::results::Finding;

/// Checks the graded files against the assignment's rules. `program` is `None` without a solver.
pub fn check(assignment: &Assignment, program: Option<(Language, &[Source])>) -> Report {
    let rules = &assignment.rules;
    let mut report = Report::default();
    if rules.is_empty() {
        return report;
    }
    let (language, sources) = match program {
        Some((language, sources)) if language != Language::Executable => (language, sources),
        _ => {
            let reason =
                if program.is_some() { "an executable has no source to read" } else { "no solver was found" };
            report.findings.push(not_checked("Course rules", reason));
            return report;
        }
    };

    let mut skipped_files = false;
    if let Some(rule) = &rules.required_files {
        let names = if rule.names.is_empty() { &assignment.sources } else { &rule.names };
        let findings = required::files(names, language, sources);
        skipped_files = findings.is_none();
        report.add("required-files", rule.points, findings.unwrap_or_default());
    }
    if let Some(rule) = &rules.provided_unchanged {
        // A student's file that merely shares the test driver's name is no copy of it.
        let driver = assignment.driver.as_ref().and_then(|path| path.file_name());
        let given = sources.iter().filter(|source| driver.is_none_or(|name| name != source.file.name()));
        report.add("provided-file-changed", rule.points, provided::check(language, given));
    }
    let reads_code = !Rules { required_files: None, provided_unchanged: None, ..rules.clone() }.is_empty();
    if !language.is_c_family() && (reads_code || skipped_files) {
        let reason = format!("the program is in {}", language.title());
        report.findings.push(not_checked("Course rules about C and C++ code", &reason));
    } else if reads_code && let Err(limit) = check_code(assignment, language, sources, &mut report) {
        report.findings.push(not_checked("Course rules about the code", &limit.to_string()).for_review());
    }
    report
}

fn not_checked(what: &str, reason: &str) -> Finding {
    Finding::note("not-checked", format!("{what} were not checked: {reason}."))
}

fn check_code(
    assignment: &Assignment,
    language: Language,
    all: &[Source],
    report: &mut Report,
) -> Result<(), Limit> {
    let mut sources: Vec<&Source> =
        all.iter().filter(|source| is_code(&source.file) || source.student_path().is_some()).collect();
    // Headers come last, for the few that are reached through a forwarding header of the build's.
    sources.sort_by_key(|source| Kind::of_name(source.file.name()) == Kind::Header);
    let files: Vec<_> = sources.iter().map(|source| &source.file).collect();
    let flags = assignment.flags.of(language);
    let defined: Vec<&str> = flags.iter().filter_map(|flag| flag.strip_prefix("-D")).collect();
    let units = preprocess(&files, language, &defined)?.into_iter().map(Unit::parse);
    let units = units.collect::<Result<Vec<_>, _>>()?;
    let program = Program::read(&sources, &units)?;

    let rules = &assignment.rules;
    if let Some(rule) = &rules.required_functions {
        report.add("required-functions", rule.points, required::functions(&rule.names, &program));
    }
    if let Some(rule) = &rules.required_classes {
        let findings = match language {
            Language::C => vec![not_checked("The required classes", "the program is in C")],
            _ => required::classes(&rule.names, &program),
        };
        report.add("required-classes", rule.points, findings);
    }
    if let Some(rule) = &rules.no_recursion {
        report.add("recursion", rule.points, recursion::check(&program));
    }
    if let Some(rule) = &rules.forbidden {
        report.add("forbidden", rule.points, forbidden::check(&rule.names, &program));
    }
    if let Some(rule) = &rules.dynamic_arrays {
        report.add("dynamic-arrays", Points(0.0), arrays::check(rule, &program));
    }
    Ok(())
}
