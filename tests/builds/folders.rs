//! Which files are graded, in folders as students really hand them in.

use mazegrade::build::{Origin, Recipe, Search};
use mazegrade::files::File;

use crate::workshop::*;

const NAMED: &str = "sources = ['main.cpp', 'sum.h', 'sum.cpp']";

fn solution(folder: &str) -> Vec<File> {
    [("main.cpp", MAIN), ("sum.h", SUM_H), ("sum.cpp", SUM)]
        .map(|(name, text)| File::new(format!("{folder}{name}"), text.as_bytes()))
        .into()
}

fn with(mut submission: Vec<File>, more: &[(&str, &str)]) -> Vec<File> {
    submission.extend(files(more));
    submission
}

fn notes(recipe: &Recipe) -> String {
    recipe.findings.iter().map(|finding| format!("{}: {}\n", finding.kind, finding.message)).collect()
}

fn outputs(workshop: &Workshop, search: &Search) -> Vec<String> {
    search.candidates.iter().map(|recipe| workshop.output_of(recipe)).collect()
}

#[test]
fn the_named_files_win_over_every_leftover_without_compiling_anything() {
    let workshop = Workshop::new(NAMED);
    let mut submission = with(
        solution("hw/"),
        &[("hw/test.cpp", OTHER_MAIN), ("hw/main bkp.cpp", BROKEN), ("hw/Makefile", "all:\n\tcourse-only")],
    );
    submission.extend(solution("hw/backup/"));
    submission.push(binary("hw/main"));
    let search = workshop.find(&submission);
    assert!(!search.guessed && workshop.take_steps().is_empty());
    assert_eq!(search.candidates[0].student_files(), ["hw/main.cpp", "hw/sum.h", "hw/sum.cpp"]);
    assert_contains(notes(&search.candidates[0]), "hw/main bkp.cpp");
    assert_eq!(outputs(&workshop, &search), ["42"]);
}

#[test]
fn the_shallowest_complete_set_wins_even_if_only_the_backup_builds() {
    let submission = with(solution("backup/"), &[("main.cpp", MAIN), ("sum.h", SUM_H), ("sum.cpp", BROKEN)]);
    assert_contains(Workshop::new(NAMED).error(&submission), "sum.cpp:2: ");
}

#[test]
fn of_two_sets_at_one_depth_a_backup_loses_and_equals_are_both_tried() {
    let workshop = Workshop::new(NAMED);
    let other = |folder: &str| {
        let mut files = solution(folder);
        files[2].bytes = WRONG_SUM.as_bytes().into();
        [files, solution("b/")].concat()
    };
    assert_eq!(workshop.output(&other("a-old/")), "42");
    let search = workshop.find(&other("a/"));
    assert!(search.guessed);
    assert_eq!(outputs(&workshop, &search), ["-2", "42"]);
}

#[test]
fn other_letter_case_and_numbered_copies_are_the_named_files() {
    let workshop = Workshop::new(&format!("{NAMED}\nguess = false"));
    let uuid = "sum-0b9e2f6c-1d2e-4a3b-8c4d-5e6f7a8b9c0d.h";
    let recipe = workshop.recipe(&files(&[
        ("Main.CPP", MAIN),
        (uuid, SUM_H),
        ("sum-1.cpp", WRONG_SUM),
        ("sum-2.cpp", SUM),
    ]));
    assert_eq!(workshop.output_of(&recipe), "42");
    assert_contains(notes(&recipe), "renamed: sum-2.cpp was graded as sum.cpp.");
}

#[test]
fn spaces_accents_and_dashes_in_names_make_no_difference() {
    let submission = files(&[
        ("Devoir n°1/é main.cpp", MAIN),
        ("Devoir n°1/sum.h", SUM_H),
        ("Devoir n°1/-o 合計.cpp", SUM),
    ]);
    assert_eq!(Workshop::new("").output(&submission), "42");
    let decomposed = files(&[("e\u{301}.py", "print(1)")]);
    assert_eq!(Workshop::new("sources = ['é.py']\nguess = false").output(&decomposed), "1");
}

#[test]
fn crlf_a_bom_and_utf16_give_the_same_sources_as_a_clean_file() {
    let workshop = Workshop::new("");
    let saves: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| {
            format!("\u{feff}{}", text.replace('\n', "\r\n"))
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for clean in [
        solution(""),
        files(&[("a.py", "print('é')\n")]),
        files(&[("A.java", "class A { public static void main(String[] x) {} }\n")]),
    ] {
        for save in saves {
            let saved: Vec<File> = clean
                .iter()
                .map(|file| File::new(&*file.path, save(str::from_utf8(&file.bytes).unwrap())))
                .collect();
            assert_eq!(workshop.recipe(&saved).sources, workshop.recipe(&clean).sources);
        }
    }
}

#[test]
fn one_main_takes_only_the_files_that_it_needs_and_is_no_guess() {
    let workshop = Workshop::new("");
    let leftovers = [
        ("notes.cpp", BROKEN),
        ("unused.cpp", "int missing(); int f() { return missing(); }"),
        ("backup/sum.cpp", WRONG_SUM),
        ("cmake-build-debug/CMakeFiles/CMakeCXXCompilerId.cpp", OTHER_MAIN),
        ("main.cpp~", OTHER_MAIN),
        ("sample_solution.cpp", OTHER_MAIN),
    ];
    let search = workshop.find(&with(solution(""), &leftovers));
    assert!(!search.guessed);
    assert_eq!(search.candidates[0].student_files(), ["main.cpp", "sum.cpp", "sum.h"]);
    assert_eq!(outputs(&workshop, &search), ["42"]);
}

#[test]
fn the_only_main_is_a_guess_if_the_real_one_seems_to_be_commented_out() {
    let workshop = Workshop::new("");
    let dead = format!("/* {MAIN} */");
    assert!(!workshop.find(&with(solution(""), &[("try.cpp", &dead)])).guessed);
    assert!(
        workshop
            .find(&files(&[("main.cpp", &dead), ("sum.cpp", WRONG_SUM), ("exercise.cpp", OTHER_MAIN)]))
            .guessed
    );
}

#[test]
fn every_main_that_builds_is_a_candidate_and_leftovers_come_last() {
    let workshop = Workshop::new("");
    let leftovers = [
        ("a_test.cpp", OTHER_MAIN),
        ("old.cpp", "int main() { nowhere; }"),
        ("unlinked.cpp", "int f(); int main() { f(); }"),
    ];
    let search = workshop.find(&with(solution(""), &leftovers));
    assert!(search.guessed);
    assert_eq!(outputs(&workshop, &search), ["42", "leftover"]);
    assert_contains(notes(&search.candidates[0]), "program-chosen: Chose main.cpp, sum.cpp and sum.h");
}

#[test]
fn two_files_that_define_one_function_are_both_tried() {
    let workshop = Workshop::new("");
    let search = workshop.find(&with(solution(""), &[("add.cpp", WRONG_SUM)]));
    assert!(search.guessed);
    assert_eq!(outputs(&workshop, &search), ["-2", "42"]);
}

#[test]
fn a_real_program_that_does_not_build_is_reported_beside_a_leftover_that_does() {
    let search = Workshop::new("")
        .find(&files(&[("solver.cpp", "int main() { nowhere; }"), ("test.cpp", OTHER_MAIN)]));
    assert!(search.guessed && search.findings[0].review);
    assert_contains(&search.findings[0].message, "solver.cpp does not build: 'nowhere' was not declared");
}

#[test]
fn named_files_without_a_main_borrow_one_as_a_guess() {
    let workshop = Workshop::new("sources = ['sum.h', 'sum.cpp']");
    let search = workshop.find(&solution(""));
    assert!(search.guessed);
    assert_eq!(outputs(&workshop, &search), ["42"]);
    assert_contains(workshop.error(&solution("")[1..]), "there is no `main` function");
}

#[test]
fn named_files_bring_the_code_behind_a_header_of_the_students() {
    let workshop = Workshop::new("sources = ['main.cpp']");
    let search = workshop.find(&solution(""));
    assert!(!search.guessed);
    assert_eq!(outputs(&workshop, &search), ["42"]);
}

#[test]
fn missing_names_lead_to_a_guess_unless_guessing_is_off() {
    let submission = files(&[("src/program.cc", MAIN), ("include/sum.h", SUM_H), ("src/lib/add.cxx", SUM)]);
    let workshop = Workshop::new(NAMED);
    let search = workshop.find(&submission);
    assert!(search.guessed);
    assert_eq!(outputs(&workshop, &search), ["42"]);

    let search = Workshop::new(&format!("{NAMED}\nguess = false")).find(&submission);
    assert!(search.candidates.is_empty());
    assert_contains(&search.findings[0].message, "main.cpp and sum.cpp are missing");
}

#[test]
fn includes_work_with_backslashes_other_case_angle_brackets_and_source_files() {
    let workshop = Workshop::new("");
    for include in ["\"..\\\\Inc\\\\SUM.H\"", "\"../inc/sum.h\"", "<sum.h>", "\"sum.cpp\""] {
        let main = MAIN.replace("\"sum.h\"", &include.replace("\\\\", "\\"));
        assert_eq!(
            workshop.output(&files(&[("src/main.cpp", &main), ("inc/sum.h", SUM_H), ("src/sum.cpp", SUM)])),
            "42",
            "{include}"
        );
    }
    let included =
        files(&[("main.cpp", &MAIN.replace("sum.h", "sum.cpp")), ("sum.h", SUM_H), ("sum.cpp", SUM)]);
    assert_eq!(Workshop::new(NAMED).output(&included), "42");
}

#[test]
fn the_provided_header_is_compiled_whether_the_copy_is_absent_changed_or_renamed() {
    let header = "#ifndef SUM_H\n#define SUM_H\n#define BONUS 100\nint sum(int a, int b);\n#endif\n";
    let workshop = Workshop::providing("sources = ['main.cpp', 'sum.cpp']", &[("sum.h", header)]);
    let changed = header.replace("100", "0").replace("SUM_H", "MINE_H");
    let sum = SUM.replace("a + b", "a + b + BONUS");
    for (copy, included) in [
        (None, "sum.h"),
        (Some("sum.h"), "sum.h"),
        (Some("Sum-1.h"), "sum.h"),
        (Some("adding.h"), "adding.h"),
    ] {
        let mut submission = files(&[
            ("w/main.cpp", &MAIN.replace("sum.h", included)),
            ("w/sum.cpp", &sum.replace("sum.h", included)),
        ]);
        let copy = copy.map(|name| File::new(format!("w/{name}"), changed.as_bytes()));
        submission.extend(copy.clone());
        let recipe = workshop.recipe(&submission);
        assert_eq!(workshop.output_of(&recipe), "142");
        assert_eq!(recipe.student_files(), ["w/main.cpp", "w/sum.cpp"]);
        assert_eq!(recipe.sources[2].origin, Origin::Provided { replaced: copy });
    }
}

#[test]
fn a_header_that_holds_the_students_code_is_no_copy_of_the_provided_one() {
    let submission = files(&[("main.cpp", &MAIN.replace("sum.h", "adding.h")), ("adding.h", WRONG_SUM)]);
    assert_eq!(Workshop::providing("", &[("sum.h", SUM_H)]).output(&submission), "-2");
}

#[test]
fn an_executable_counts_only_where_it_is_accepted_and_there_is_no_source() {
    let workshop = Workshop::new("");
    assert_eq!(
        workshop.recipe(&[binary("solver"), File::new("report.pdf", &b"%PDF"[..])]).student_files(),
        ["solver"]
    );
    assert_contains(workshop.error(&with(vec![binary("solver")], &[("a.cpp", BROKEN)])), "a.cpp:2");
    for (settings, submission) in [
        (NAMED, vec![binary("solver")]),
        ("accept = ['c++']", vec![binary("solver")]),
        ("", with(vec![binary("solver")], &[("provided.h", SUM_H)])),
        ("", with(vec![binary("sample-solver")], &[("handout.pdf", "%PDF")])),
        ("accept = ['c++', 'executable']", with(vec![binary("solver")], &[("a.py", "print(1)")])),
        ("", vec![]),
    ] {
        let search = Workshop::new(settings).find(&submission);
        assert!(search.candidates.is_empty() && search.findings[0].review, "{settings}");
    }
}

#[test]
fn far_too_much_source_is_refused_rather_than_searched() {
    let workshop = Workshop::new("");
    let many: Vec<File> = (0..1001).map(|n| File::new(format!("{n}.c"), &b""[..])).collect();
    assert_contains(workshop.try_build(&many).unwrap_err().0, "over 1000 source files");
    assert_contains(
        workshop.try_build(&[File::new("a.c", vec![b' '; 9 << 20])]).unwrap_err().0,
        "a.c is over 8MiB",
    );
}

#[test]
fn a_language_that_is_not_accepted_is_named() {
    let search = Workshop::new("accept = ['c', 'c++']").find(&files(&[("a.py", "print(1)")]));
    assert_contains(&search.findings[0].message, "a.py is in Python, and this assignment takes C or C++");
}

#[test]
fn a_folder_with_the_instructors_solver_is_never_graded() {
    let submission = with(solution("hw/Sample Solution/"), &[("hw/mine.cpp", OTHER_MAIN)]);
    for settings in [NAMED, "", "build = 'make'"] {
        let search = Workshop::new(settings).find(&submission);
        let graded: Vec<_> = search.candidates.iter().map(|recipe| recipe.student_files()).collect();
        assert_eq!(graded, [["hw/mine.cpp"]], "{settings}");
        assert_contains(&search.findings[0].message, "hw/Sample Solution/main.cpp");
    }
}

#[test]
fn a_lone_file_named_like_the_instructors_solver_is_marked_for_review() {
    let search = Workshop::new("").find(&files(&[("sample_solution.py", "print(42)")]));
    assert!(search.candidates.len() == 1 && search.findings[0].review);
}

#[test]
fn a_backup_that_could_beat_the_real_work_is_marked_for_review() {
    let search = Workshop::new("").find(&files(&[("maze.py", "print(1)"), ("backup/maze.py", "print(2)")]));
    let marked = search.candidates.iter().map(|recipe| recipe.findings.iter().any(|finding| finding.review));
    assert_eq!(marked.collect::<Vec<_>>(), [false, true]);
}

#[test]
fn source_saved_as_text_is_found_without_named_files() {
    let submission = files(&[("maze.py.txt", "print(42)"), ("notes.txt", "")]);
    assert_eq!(Workshop::new("").output(&submission), "42");
}

#[test]
fn a_python_package_that_imports_relatively_is_kept_whole() {
    let package =
        [("solver/__main__.py", "from . import sum"), ("solver/__init__.py", ""), ("solver/sum.py", "")];
    let recipe = Workshop::new("").recipe(&files(&package));
    let paths: Vec<&str> = recipe.sources.iter().map(|source| &*source.file.path).collect();
    assert_eq!(paths, package.map(|(path, _)| path));
}
