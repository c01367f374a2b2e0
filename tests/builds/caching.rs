//! What is built again, and what is not.

use std::collections::HashSet;

use mazegrade::build::Variant;
use mazegrade::cache::Cache;
use mazegrade::exec::{Ending, Limit, Protection};
use mazegrade::files::File;

use crate::workshop::*;

fn program(sum: &str, header: &str) -> Vec<File> {
    files(&[("main.cpp", MAIN), ("sum.h", header), ("sum.cpp", sum), ("extra.cpp", "int extra;")])
}

const NAMED: &str = "sources = ['main.cpp', 'sum.cpp', 'extra.cpp']\n";

/// The files compiled since the last look.
fn compiled(workshop: &Workshop) -> Vec<String> {
    let steps = workshop.take_steps();
    let mut names: Vec<String> =
        steps.iter().filter_map(|step| Some(step.split_once("-x c++ ")?.1.to_owned())).collect();
    names.retain(|name| !name.starts_with("tri"));
    names.sort();
    names
}

#[test]
fn an_edit_recompiles_only_the_files_that_can_see_it() {
    let workshop = Workshop::new(NAMED);
    assert_eq!(workshop.output(&program(SUM, SUM_H)), "42");
    assert_eq!(compiled(&workshop), ["extra.cpp", "main.cpp", "sum.cpp"]);
    let edited = SUM.replace('+', "*");
    assert_eq!(workshop.output(&program(&edited, SUM_H)), "440");
    assert_eq!(compiled(&workshop), ["sum.cpp"]);
    assert_eq!(
        workshop.output(&program(&edited, &format!("{SUM_H}#define printf(format, n) printf(format, -n)\n"))),
        "-440"
    );
    assert_eq!(compiled(&workshop), ["main.cpp", "sum.cpp"]);
}

#[test]
fn a_header_named_by_a_macro_still_invalidates() {
    let workshop = Workshop::new("");
    let main = "#include <cstdio>\n#define Q(x) #x\n#define H(x) Q(x.h)\n#include H(value)\nint main() { printf(\"%d\", VALUE); }";
    for value in ["1", "2"] {
        assert_eq!(
            workshop.output(&files(&[("a.cpp", main), ("value.h", &format!("#define VALUE {value}"))])),
            value
        );
    }
}

#[test]
fn a_second_run_starts_no_build_step_even_for_guesses_and_failures() {
    let workshop = Workshop::new("");
    let mut guessed = program(SUM, SUM_H);
    guessed.extend(files(&[("test.cpp", OTHER_MAIN), ("notes.cpp", BROKEN)]));
    for submission in [guessed, program(BROKEN, SUM_H), files(&[("a.py", "")])] {
        let first = workshop.try_build(&submission).unwrap().report;
        assert!(!workshop.take_steps().is_empty());
        assert_eq!(workshop.try_build(&submission).unwrap().report, first);
        assert_eq!(workshop.take_steps(), [""; 0]);
    }
}

#[test]
fn with_no_cache_a_file_compiled_for_a_guess_is_not_compiled_again() {
    let mut workshop = Workshop::new("");
    workshop.cache = Cache::open(None);
    assert_eq!(workshop.output(&program(SUM, SUM_H)), "42");
    assert_eq!(compiled(&workshop), ["extra.cpp", "main.cpp", "sum.cpp"]);
}

#[test]
fn every_ingredient_changes_the_key_and_nothing_else_does() {
    let key = |workshop: &Workshop, submission: &[File], variant| {
        workshop
            .with(|builder| builder.key(&builder.find(submission).unwrap().candidates[0], variant))
            .unwrap()
    };
    let usual = program(SUM, SUM_H);
    let with_settings =
        |settings: &str| key(&Workshop::new(&format!("{NAMED}{settings}")), &usual, Variant::Plain);
    let providing =
        |name: &str, text: &str| key(&Workshop::providing(NAMED, &[(name, text)]), &usual, Variant::Plain);
    let mut workshop = Workshop::new(NAMED);
    let mut keys = vec![
        with_settings(""),
        key(&workshop, &usual, Variant::Sanitized),
        key(&workshop, &program(WRONG_SUM, SUM_H), Variant::Plain),
        key(&workshop, &program(SUM, "int sum(int, int);"), Variant::Plain),
        key(&Workshop::new("sources = ['sum.cpp', 'main.cpp', 'extra.cpp']"), &usual, Variant::Plain),
        providing("p.h", "// one"),
        providing("p.h", "// two"),
        providing("driver.cpp", OTHER_MAIN),
    ];
    let settings = [
        "flags.'c++' = ['-O1']",
        "build-time-limit = '9s'",
        "build-memory-limit = '1GiB'",
        "build = 'true'",
        "build = 'true x'",
        "run = 'true'",
        "time-allowance.'c++' = 2",
    ];
    keys.extend(settings.map(with_settings));
    workshop.runner.protection =
        if workshop.runner.protection == Protection::None { Protection::Landlock } else { Protection::None };
    keys.push(key(&workshop, &usual, Variant::Plain));
    assert_eq!(keys.iter().collect::<HashSet<_>>().len(), keys.len());

    let mut cluttered = usual.clone();
    cluttered.extend(files(&[("report.pdf", "%PDF"), ("test.cpp", OTHER_MAIN)]));
    assert_eq!(key(&Workshop::new(&format!("{NAMED}diagnose = false")), &cluttered, Variant::Plain), keys[0]);
}

#[test]
fn a_change_of_flags_reaches_cached_objects_and_precompiled_headers() {
    let mut workshop = Workshop::new("");
    let submission = |n: u32| {
        files(&[(
            "a.cpp",
            &format!(
                "#include <array>\n#include <cstdio>\nint main() {{ printf(\"%ld\", __cplusplus); }} // {n}"
            ),
        )])
    };
    for n in 0..3 {
        assert_eq!(workshop.output(&submission(n)), "201703");
    }
    assert_contains(workshop.take_steps().join("\n"), "c++-header");
    workshop.assignment = assignment("flags.'c++' = ['-std=c++11']");
    assert_eq!(workshop.output(&submission(2)), "201103");
}

#[test]
fn a_wall_clock_kill_is_not_cached() {
    let workshop = Workshop::new(NAMED);
    *workshop.runner.mishap.lock().unwrap() =
        |step| step.ends_with("c++ sum.cpp").then_some(Ending::Exceeded(Limit::WallClock));
    let built = workshop.try_build(&program(SUM, SUM_H)).unwrap();
    assert!(built.program.is_none() && !built.cacheable);
    *workshop.runner.mishap.lock().unwrap() = |_| None;
    assert_eq!(workshop.output(&program(SUM, SUM_H)), "42");
}
