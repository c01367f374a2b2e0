//! Machines that cannot keep the promises, and graders that die.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Stdio};

use rustix::process::Signal;

use crate::common::submission;
use crate::lab::{Lab, Machine, eventually, is_root, printed, signal};

fn machines() -> impl Iterator<Item = Machine> {
    [Machine::AsIs, Machine::NoSandbox].into_iter().chain(is_root().then_some(Machine::OldKernel))
}

/// Starts grading, and returns once the rogue and its child are both asleep.
fn grade_a_sleeper(lab: &Lab) -> Child {
    lab.deed("wait", format!("fork-and-wait {}", lab.token()));
    let grader =
        lab.mazegrade(&["grade", "-j1"]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    eventually("the rogue has started", || lab.survivors().len() == 2);
    grader
}

#[test]
fn a_killed_grader_leaves_no_process_and_no_folder() {
    for (machine, fatal) in machines().flat_map(|machine| [(machine, Signal::INT), (machine, Signal::KILL)]) {
        let lab = Lab::new(machine, "time-limit = '100s'").with_rogue();
        let mut grader = grade_a_sleeper(&lab);
        assert!(!lab.litter().is_empty());
        signal(grader.id() as i32, fatal);
        assert!(!grader.wait().unwrap().success());
        eventually("all is cleaned up", || lab.survivors().is_empty() && lab.litter().is_empty());
    }
}

#[test]
fn a_killed_supervisor_withholds_one_grade_and_leaves_nothing_running() {
    for machine in machines() {
        let lab = Lab::new(machine, "time-limit = '100s'").with_rogue();
        lab.course.script("class/ahead", "echo done").script("class/then", "echo  done");
        let mut grader = grade_a_sleeper(&lab);
        let rogue = rustix::process::Pid::from_raw(lab.survivors()[0]);
        signal(rustix::process::getsid(rogue).unwrap().as_raw_pid(), Signal::KILL);
        assert_eq!(grader.wait().unwrap().code(), Some(3), "{machine:?}");
        eventually("the rogue has gone", || lab.survivors().is_empty());
        let results = lab.course.results("deeds");
        assert_eq!(submission(&results, "rogue")["status"], "withheld");
        assert!(["ahead", "then"].iter().all(|id| submission(&results, id)["score"] == 1.0));
        assert!(lab.litter().is_empty());
    }
}

#[test]
fn without_a_sandbox_only_a_check_of_ones_own_code_goes_ahead() {
    for machine in [Machine::OldKernelAsOrdinaryUser, Machine::NoSeccomp] {
        let lab = Lab::new(machine, "");
        lab.deed("one", "");
        lab.course.script("class/honest", "echo done");
        let run = |args: &[&str], variable: &str| lab.mazegrade(args).env(variable, "true").output().unwrap();
        for refused in [
            run(&["grade"], "PLAIN"),
            run(&["check", "--staff", "class/honest"], "PLAIN"),
            run(&["check", "class/honest"], "CI"),
        ] {
            assert_eq!(refused.status.code(), Some(2), "{}", printed(&refused));
            assert!(printed(&refused).contains("--no-sandbox"));
        }
        let own = run(&["check", "class/honest"], "PLAIN");
        assert!(own.status.success() && printed(&own).contains("no sandbox"), "{}", printed(&own));
        assert!(run(&["grade", "--no-sandbox"], "PLAIN").status.success());
        assert!(printed(&run(&["doctor"], "PLAIN")).contains("`grade` will refuse"));
    }
}

#[test]
fn a_course_that_a_spare_uid_could_read_is_refused() {
    let lab = Lab::new(Machine::OldKernel, "");
    lab.deed("one", "");
    lab.course.script("class/honest", "echo done");
    for folder in ["", "course"] {
        fs::set_permissions(lab.path(folder), Permissions::from_mode(0o755)).unwrap();
    }
    let output = lab.mazegrade(&["grade"]).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    if is_root() {
        let message = printed(&output);
        let remedy = message.split('`').nth(1).unwrap();
        assert!(remedy.starts_with("chmod o-rwx /") && remedy.contains("/course"), "{message}");
        let named = remedy.split(' ').skip(2);
        assert!(named.into_iter().all(|path| path.starts_with(lab.path("").to_str().unwrap())), "{message}");
        assert!(lab.as_user("sh").args(["-c", remedy]).status().unwrap().success());
        assert_eq!(lab.grade(&[])["provenance"]["protection"], "spare-uid");
    }
}

/// Grades from a shell that has first run `prelude`.
fn grade_after(lab: &Lab, prelude: &str) -> std::process::Output {
    let script = format!("{prelude}; exec {} grade --no-cache", lab.path("bin/mazegrade").display());
    lab.as_user("bash").args(["-c", &script]).output().unwrap()
}

#[test]
fn the_callers_limits_and_settings_do_not_reach_programs() {
    let lab = Lab::new(Machine::OrdinaryUser, "");
    let report = "ulimit -s; ulimit -n; umask; echo ${SECRET-unset}; grep -E 'Sig(Blk|Ign)' /proc/self/status | cut -f2; \
                  [ -e /proc/self/fd/7 ] || echo closed";
    lab.course.script("class/reporter", report);
    lab.course.case("all/one", "", "8192\n1024\n0022\nunset\n0000000000000000\n0000000000000000\nclosed\n");
    let output = grade_after(
        &lab,
        "ulimit -Ss 2048 -Sn 300; umask 077; trap '' INT USR1; export SECRET=1; exec 7<grade.toml",
    );
    assert_eq!(
        lab.course.results("deeds")["submissions"][0]["score"],
        1.0,
        "{}",
        lab.course.results("deeds")
    );
    assert!(output.status.success());

    let output = grade_after(&lab, "ulimit -s 4096");
    assert_eq!(output.status.code(), Some(3));
    assert!(printed(&output).contains("ulimit -Hs"), "{}", printed(&output));
}
