//! What a failed build says.

use crate::workshop::*;

#[test]
fn the_first_error_is_shown_under_the_students_own_name() {
    let workshop = Workshop::new("sources = ['main.cpp', 'sum.cpp']");
    let source = "#warning first\nint f() { return one; }\nint g() { return two; }\n";
    let submission = files(&[("hw/main.cpp", OTHER_MAIN), ("hw/Sum-1.cpp", source)]);
    assert_eq!(workshop.error(&submission), "hw/Sum-1.cpp:2: 'one' was not declared in this scope");
    assert_contains(workshop.try_build(&submission).unwrap().report.log, "hw/Sum-1.cpp:3:");
}

#[test]
fn a_helper_that_does_not_compile_is_the_error_rather_than_what_it_fails_to_define() {
    let submission =
        files(&[("main.cpp", MAIN), ("sum.h", SUM_H), ("sum.cpp", BROKEN), ("a-notes.cpp", "prose")]);
    assert_contains(Workshop::new("").error(&submission), "sum.cpp:2: 'nowhere'");
}

#[test]
fn an_error_inside_a_library_template_points_at_the_students_line() {
    let source = "#include <utility>\nstruct A { A() {} A(const A &) = delete; };\nint main() { A a, b;\nstd::make_pair(a, b); }\n";
    assert_contains(Workshop::new("").error(&files(&[("a.cpp", source)])), "a.cpp:4: ");
}

#[test]
fn linker_errors_are_in_plain_words() {
    let workshop = Workshop::new("sources = ['main.cpp', 'sum.cpp']");
    let error = |main: &str, sum: &str| {
        workshop.error(&files(&[("main.cpp", main), ("sum.h", SUM_H), ("sum.cpp", sum)]))
    };
    assert_contains(error(MAIN, ""), "`sum(int, int)` is used in main.cpp but never defined");
    assert_contains(
        error(&format!("{MAIN}{WRONG_SUM}"), SUM),
        "`sum(int, int)` is defined in both main.cpp and sum.cpp",
    );
    assert_contains(
        error("struct S { virtual void f(); }; int main() { S s; }", ""),
        "a virtual method of `S`",
    );
}

#[test]
fn a_header_from_visual_studio_is_explained() {
    let error = Workshop::new("").error(&files(&[("a.cpp", "#include \"stdafx.h\"\nint main() {}")]));
    assert_contains(
        error,
        "a.cpp:1: the included file stdafx.h was not found; it belongs to a Visual Studio project",
    );
}

#[test]
fn every_language_reports_its_file_and_line() {
    let workshop = Workshop::new("");
    let error = |submission: &[(&str, &str)]| workshop.error(&files(submission));
    assert_contains(error(&[("a.c", "int main() {\nreturn x; }")]), "a.c:2: 'x' undeclared");
    assert_contains(error(&[("a.py", "import b\n"), ("b.py", "x = 1\nprint 'x'\n")]), "b.py:2: SyntaxError");
    assert_contains(error(&[("a.rs", "fn main() {\nlet x: u8 = \"\"; }")]), "a.rs:2: mismatched types");
    let java = "public class A { public static void main(String[] a) {\nx = 1; } }";
    assert_eq!(error(&[("A-1.java", java)]), "A-1.java:2: cannot find symbol: variable x");
}

#[test]
fn a_build_that_never_ends_is_stopped_and_says_so() {
    let workshop = Workshop::new("build = 'while :; do :; done'\nbuild-time-limit = '200ms'");
    assert_contains(workshop.error(&files(&[("a.c", "")])), "the build was stopped");
}

#[test]
fn invalid_bytes_and_terminal_codes_in_a_log_are_made_harmless() {
    let source = mazegrade::files::File::new("a.c", &b"#error \xff\x1b[2J\nint main() {}"[..]);
    let report = Workshop::new("").try_build(&[source]).unwrap().report;
    assert!(!report.log.contains('\x1b') && !report.error.unwrap().message.contains('\x1b'));
}
