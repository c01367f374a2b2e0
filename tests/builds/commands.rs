//! The instructor's own `build` and `run` commands.

use mazegrade::build::Variant;
use mazegrade::config::program::Command;
use mazegrade::files::File;

use crate::workshop::*;

fn with_makefile(makefile: &str) -> Vec<File> {
    let mut submission =
        files(&[("hw/main.cpp", MAIN), ("hw/sum.h", SUM_H), ("hw/sum.cpp", SUM), ("hw/Makefile", makefile)]);
    submission.extend([binary("hw/solver"), File::new("report.pdf", &b"%PDF"[..])]);
    submission
}

#[test]
fn make_rebuilds_a_stale_binary() {
    for settings in [
        "build = 'make'\nrun = './solver'",
        "build = ['make', 'solver']",
        "build = 'make && test -f solver'\nrun = ['{dir}/solver']",
    ] {
        assert_eq!(
            Workshop::new(settings).output(&with_makefile("solver:\n\tg++ main.cpp sum.cpp -o solver\n")),
            "42"
        );
    }
}

#[test]
fn a_makefile_runs_only_when_the_instructor_asks() {
    let submission = with_makefile("solver:\n\tcourse-only-command\n");
    assert_eq!(Workshop::new("").output(&submission), "42");
    assert_contains(Workshop::new("build = 'make'").error(&submission), "course-only-command");
}

#[test]
fn a_build_that_makes_no_program_fails_and_says_so() {
    let submission = with_makefile("all:\n");
    assert_contains(
        Workshop::new("build = 'make'\nrun = './solver'").error(&submission),
        "the build did not make ./solver",
    );
    assert_contains(Workshop::new("build = 'make'").error(&submission), "made no executable");
}

#[test]
fn run_alone_starts_any_interpreter_with_the_arguments_after_it() {
    let submission =
        files(&[("hw/a.sh", "echo \"got $1\""), ("hw/a.py", "import sys; print('got', sys.argv[1])")]);
    for run in ["sh a.sh", "python3 a.py", "X=1 sh {dir}/a.sh", "sh {dir}/a.sh \"$@\" | cat"] {
        let workshop = Workshop::new(&format!("run = '{run}'"));
        let program = workshop.program(&workshop.recipe(&submission), Variant::Plain);
        assert_eq!(workshop.run(&program, &["a b"]).stdout, b"got a b\n", "{run}");
    }
}

#[test]
fn a_tool_that_the_machine_lacks_withholds_the_grade() {
    for settings in
        ["build = 'no-such-tool x'", "build = 'cd . && no-such-tool'", "run = 'no-such-tool a.py'"]
    {
        assert_contains(
            Workshop::new(settings).try_build(&files(&[("a.py", "")])).unwrap_err().0,
            "`no-such-tool`",
        );
    }
}

#[test]
fn a_command_is_a_line_or_a_list_and_never_empty() {
    let read = |value: &str| {
        toml::from_str::<std::collections::HashMap<String, Command>>(&format!("c = {value}"))
            .map(|table| table["c"].clone())
    };
    assert_eq!(read("\"cc 'a b.c'\"").unwrap(), read("['cc', 'a b.c']").unwrap());
    assert_eq!(read("'cc *.c'").unwrap(), Command::Shell("cc *.c".into()));
    for (value, complaint) in
        [("''", "empty"), ("[]", "empty"), ("\"cc 'a\"", "unclosed quote"), ("3", "list of strings")]
    {
        assert_contains(read(value).unwrap_err().to_string(), complaint);
    }
}

#[test]
fn an_error_under_a_full_path_is_shown_under_the_students_name() {
    let workshop = Workshop::new("build = 'g++ $PWD/sum.cpp'");
    assert_contains(workshop.error(&files(&[("sum.cpp", BROKEN)])), "sum.cpp:2: ");
}
