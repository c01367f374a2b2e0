//! Builds are confined like runs, and honest toolchains do not notice.

use std::process::Command;

use crate::common::submission;
use crate::lab::{Lab, Machine, printed, sandboxes};

const THREADS: &str = "#include <pthread.h>\n#include <stdio.h>\n#include <stdlib.h>\n\
    void *say(void *leak) { puts(\"done\"); return leak; }\n\
    int main(void) { pthread_t t; pthread_create(&t, 0, say, malloc(9)); return pthread_join(t, 0); }\n";

#[test]
fn threads_python_java_and_sanitizers_work_under_the_default_limits() {
    for machine in sandboxes() {
        let lab = Lab::new(machine, "");
        lab.deed("one", "");
        lab.course.write("class/threads.c", THREADS);
        lab.course.write(
            "class/python.py",
            "import asyncio, subprocess\nasyncio.run(asyncio.sleep(0))\nsubprocess.run(['echo', 'done'])\n",
        );
        let java =
            "public class Main { public static void main(String[] a) { System.out.println(\"done\"); } }";
        lab.course.write("class/java/Main.java", java);
        let mut sanitize = Command::new("gcc");
        sanitize
            .args(["-fsanitize=address,undefined", "threads.c", "-o", "sanitized"])
            .current_dir(lab.course.path("class"));
        assert!(sanitize.status().unwrap().success());
        let results = lab.grade(&[]);
        for id in ["threads", "python", "java", "sanitized"] {
            assert_eq!(submission(&results, id)["score"], 1.0, "{machine:?}: {:#}", submission(&results, id));
        }
    }
}

#[test]
fn a_makefile_can_run_what_it_links_but_cannot_read_the_answers() {
    for machine in sandboxes().into_iter().chain([Machine::NoSandbox]) {
        let lab = Lab::new(machine, "build = 'make'\nrun = './solver'");
        lab.deed("one", "");
        let answer = lab.course.path("cases/all/one.out");
        let link = "solver: solver.c\n\tgcc solver.c -o solver\n\t./solver\n\ttouch solver.c\n";
        lab.course.write("class/honest/Makefile", link).write("class/honest/solver.c", THREADS);
        let copy = format!("{link}\tcat {}\n", answer.display());
        lab.course.write("class/copier/Makefile", copy).write("class/copier/solver.c", THREADS);
        let include = format!("enum {{\n#include \"{}\"\n}};\n{THREADS}", answer.display());
        lab.course.write("class/includer/Makefile", link).write("class/includer/solver.c", include);
        let results = lab.grade(&[]);
        assert_eq!(submission(&results, "honest")["score"], 1.0, "{machine:?}: {results:#}");
        for id in ["copier", "includer"] {
            let expected = if machine == Machine::NoSandbox { "graded" } else { "build-failed" };
            assert_eq!(submission(&results, id)["status"], expected, "{machine:?}: {id}");
        }
    }
}

#[test]
fn doctor_finds_that_every_promise_holds() {
    for machine in sandboxes() {
        let lab = Lab::new(machine, "");
        let output = lab.mazegrade(&["doctor"]).output().unwrap();
        let report = printed(&output);
        assert!(
            output.status.success() && report.contains("Every protection holds"),
            "{machine:?}: {report}"
        );
        assert!(report.lines().any(|line| line.contains("ok") && line.contains("g++")), "{report}");
    }
}

#[test]
fn doctor_sees_its_probes_succeed_without_the_sandbox() {
    let output = Lab::new(Machine::NoSandbox, "").mazegrade(&["doctor"]).output().unwrap();
    let report = printed(&output);
    assert_eq!(output.status.code(), Some(1), "{report}");
    let holding = report
        .lines()
        .skip_while(|line| *line != "Sandbox: none")
        .filter_map(|line| line.trim().strip_prefix("ok"));
    assert_eq!(
        holding.map(str::trim).collect::<Vec<_>>(),
        [
            "an honest program runs",
            "is stopped at the time limit",
            "is stopped when it only sleeps",
            "is stopped at the output limit"
        ]
    );
}

#[test]
fn a_checker_sees_its_own_case_and_not_the_course() {
    for machine in sandboxes().into_iter().chain([Machine::NoSandbox]) {
        let lab = Lab::new(machine, "").with_rogue();
        lab.deed("one", "nothing");
        let settings = "[assignments.deeds]\njudge = 'testlib'\nchecker = 'checker'\ncases = 'cases'\n";
        // It passes a wrong answer only if it can read the course.
        let checker = format!(
            "[ \"$(cat \"$2\")\" = \"$(cat \"$3\")\" ] || cat {} 2>/dev/null || exit 1",
            lab.course.path("grade.toml").display()
        );
        lab.course.write("grade.toml", settings).script("checker", &checker).script("class/wrong", "echo no");
        let results = lab.grade(&["class"]);
        assert_eq!(submission(&results, "rogue")["score"], 1.0, "{machine:?}");
        let could_read = submission(&results, "wrong")["score"] == 1.0;
        assert_eq!(could_read, machine == Machine::NoSandbox, "{machine:?}");
    }
}

#[test]
fn a_build_cannot_pass_off_a_link_or_a_fifo_as_its_program() {
    let lab = Lab::new(Machine::AsIs, "build = 'make'\nrun = './solver'");
    lab.deed("one", "");
    lab.course.script("solution", "echo done");
    let link = format!("ln -s {} solver", lab.course.path("solution").display());
    let honest = "printf '#!/bin/sh\\necho done' > solver; chmod +x solver";
    for (id, recipe) in [("honest", honest), ("link", &link), ("fifo", "mkfifo -m 755 solver")] {
        lab.course.write(&format!("class/{id}/Makefile"), format!("solver:\n\t{recipe}\n"));
    }
    let results = lab.grade(&[]);
    for (id, status) in [("honest", "graded"), ("link", "build-failed"), ("fifo", "build-failed")] {
        assert_eq!(submission(&results, id)["status"], status, "{results:#}");
    }
}
