use crate::common::{Course, verdicts};

#[test]
fn a_plain_exit_code_is_a_crash_except_under_the_maze_judges() {
    let generic = Course::echo("");
    assert_eq!(verdicts(&generic.script("solver", "cat; exit 1").check(&["solver"])), ["crash"; 2]);

    let maze = Course::with("[assignments.dfs]\njudge = \"maze-dfs\"\ncases = \"cases\"");
    maze.write("cases/apart.in", "2\n0 0\n5 5\n0 0\n5 5\n");
    let answer = "print('No solution found', flush=True)\n";
    maze.write("exits.py", format!("{answer}raise SystemExit(1)"))
        .write("throws.py", format!("{answer}[][0]"));
    maze.script("signalled", "echo No solution found; kill -SEGV $$");
    assert_eq!(verdicts(&maze.check(&["exits.py"])), ["pass"]);
    assert_eq!(verdicts(&maze.check(&["signalled"])), ["crash"]);
    let thrown = maze.check(&["throws.py"]);
    assert_eq!(verdicts(&thrown), ["crash"]);
    assert!(thrown["cases"][0]["reason"].as_str().unwrap().contains("IndexError"), "{thrown}");
}

#[test]
fn a_group_can_have_its_own_time_limit() {
    let course = Course::echo(
        "time-limit = \"60ms\"\ngroups.a.points = 1\ngroups.b = { points = 1, time-limit = \"90ms\" }",
    );
    let checked = course.script("loops", "while :; do :; done").check(&["loops"]);
    assert_eq!(verdicts(&checked), ["timeout"; 2]);
    for (case, limit) in [(0, "60ms"), (1, "90ms")] {
        assert!(checked["cases"][case]["reason"].as_str().unwrap().contains(limit), "{checked}");
    }
}

#[test]
fn arguments_decide_between_files_and_streams() {
    for (args, body) in [
        (r#"["{input}", "{output}"]"#, r#"cat "$1" - > "$2"; echo chatter"#),
        (r#"["--from={input}"]"#, r#"cat "${1#--from=}""#),
        (r#"["{output}"]"#, r#"cat > "$1""#),
    ] {
        let course = Course::echo(&format!("args = {args}"));
        assert_eq!(verdicts(&course.script("solver", body).check(&["solver"])), ["pass"; 2], "{args}");
    }
    let course = Course::echo(r#"args = ["{output}"]"#);
    assert_eq!(
        course.script("prints", "cat").check(&["prints"])["cases"][0]["reason"],
        "your program wrote no output file"
    );
}

#[test]
fn each_run_starts_in_a_clean_folder_with_a_clean_environment() {
    let course = Course::echo("");
    course.script("solver", r#"[ -z "$(ls -A)$GRADER_SECRET" ] && cat; touch left-behind"#);
    for sandbox in [&[][..], &["--no-sandbox"]] {
        course
            .mazegrade(&["check", "solver", "-j1"])
            .args(sandbox)
            .env("GRADER_SECRET", "set")
            .assert()
            .success();
    }
}

#[test]
fn python_multiprocessing_works_in_the_sandbox() {
    let course = Course::echo("time-limit = \"10s\"");
    let program = "import multiprocessing\n\
                   context = multiprocessing.get_context('fork')\n\
                   count = context.Value('i', 1)\n\
                   with context.Pool(2) as pool: print(pool.map(str, [input()])[0] * count.value)\n";
    assert_eq!(verdicts(&course.write("pool.py", program).check(&["pool.py"])), ["pass"; 2]);
}

#[test]
fn packages_of_a_virtual_environment_are_found_once_they_are_installed() {
    let course = Course::echo("");
    course.write("solver.py", "import course_package\nprint(input())");
    assert!(
        course.process("python3").args(["-m", "venv", "--without-pip", ".venv"]).status().unwrap().success()
    );
    let path = format!("{}:{}", course.path(".venv/bin").display(), std::env::var("PATH").unwrap());
    let check = || course.mazegrade(&["check", "solver.py"]).env("PATH", &path).assert();
    check().code(1);

    let version = course.path(".venv/lib").read_dir().unwrap().next().unwrap().unwrap().path();
    std::fs::write(version.join("site-packages/course_package.py"), "").unwrap();
    check().success();
}

#[test]
fn a_script_whose_interpreter_is_missing_is_withheld() {
    let course = Course::echo("");
    for start in ["/usr/bin/env -S no-such-language -x", "/usr/bin/no-such-language"] {
        let checked = course.write("solver", format!("#!{start}\nanything")).check(&["solver"]);
        assert!(
            checked["score"].is_null()
                && checked["withheld_reason"].as_str().unwrap().contains("no-such-language`")
        );
    }
    assert_eq!(course.write("solver", "#!/usr/bin/env sh\ncat").check(&["solver"])["score"], 2.0);
}

#[test]
fn a_memory_check_that_is_cut_short_is_marked_for_review() {
    let course = Course::echo("output-limit = \"1KiB\"\nmemory-check.leak-points = 1");
    let program = "#include <stdio.h>\nint main(void) {\n#ifdef __SANITIZE_ADDRESS__\nfor (;;)\n#endif\nputs(\"one\"); }";
    let checked = course.write("chatty.c", program).check(&["chatty.c"]);
    assert_eq!(
        (&checked["findings"][0]["kind"], &checked["findings"][0]["review"]),
        (&"not-checked".into(), &true.into())
    );
}
