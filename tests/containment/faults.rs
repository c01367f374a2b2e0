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

#[test]
fn an_odd_caller_changes_no_grade() {
    let lab = Lab::new(Machine::OrdinaryUser, "");
    lab.deed("one", "");
    lab.course.write("class/compiled.c", "#include <stdio.h>\nint main(void) { puts(\"done\"); }\n");
    lab.course.script("class/unquoted", "note=$(mktemp); echo done > $note; cat $note");
    let output = grade_after(
        &lab,
        "mkdir '../a b'; export TMPDIR='../a b'; trap '' CHLD PIPE; umask 177; ulimit -s 8192; exec <&-",
    );
    assert!(output.status.success(), "{}", printed(&output));
    let results = lab.course.results("deeds");
    assert!(
        ["compiled", "unquoted"].iter().all(|id| submission(&results, id)["score"] == 1.0),
        "{results:#}"
    );
}

#[test]
fn a_home_that_the_whole_machine_needs_is_refused_without_advice_to_close_it() {
    for machine in [Machine::AsIs].into_iter().chain(is_root().then_some(Machine::OldKernel)) {
        let lab = Lab::new(machine, "");
        lab.deed("one", "");
        lab.course.script("class/honest", "echo done");
        let home = if machine == Machine::AsIs { "/usr".as_ref() } else { lab.open.path() };
        let output = lab.mazegrade(&["grade", "--no-cache"]).env("HOME", home).output().unwrap();
        let message = printed(&output);
        assert_eq!(output.status.code(), Some(2), "{message}");
        assert!(message.contains("a folder of its own") && !message.contains("chmod"), "{message}");
    }
}

#[test]
fn graders_that_run_at_once_leave_one_whole_set_of_results() {
    let lab = Lab::new(Machine::AsIs, "");
    lab.deed("one", "");
    for (class, script) in [("right", "echo done"), ("wrong", "echo no")] {
        for student in 0..8 {
            lab.course.script(&format!("{class}/{student}"), script);
        }
    }
    let mut commands = ["right", "wrong", "right", "wrong"].map(|class| lab.mazegrade(&["grade", class]));
    let graders = commands
        .each_mut()
        .map(|command| command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    assert!(graders.map(|mut grader| grader.wait().unwrap().success()) == [true; 4]);
    let table = || fs::read_to_string(lab.course.path("results/deeds/grades.csv")).unwrap();
    let left = table();
    let last = if lab.course.results("deeds")["submissions"][0]["score"] == 1.0 { "right" } else { "wrong" };
    lab.grade(&[last]);
    assert_eq!(left, table());
}

#[test]
fn a_full_disk_withholds_the_grade() {
    let lab = Lab::new(Machine::AsIs, "");
    lab.deed("one", "");
    lab.course.script("class/writer", "head -c 3000000 /dev/zero > file && echo done");
    let with_room = |size: &str, command: &str| {
        let script = format!("mount -t tmpfs -o size={size} tmpfs \"$TMPDIR\" && {command}");
        lab.as_user("unshare").args(["--map-root-user", "--mount", "sh", "-c", &script]).output().unwrap()
    };
    if !with_room("2m", "true").status.success() {
        return eprintln!("skipped: this machine allows no private mount");
    }
    let grade = format!("{} grade --no-cache", lab.path("bin/mazegrade").display());
    let output = with_room("2m", &grade);
    assert!(output.status.code() == Some(3) && printed(&output).contains("is full"), "{}", printed(&output));
    assert!(with_room("8m", &grade).status.success());
    assert_eq!(lab.course.results("deeds")["submissions"][0]["score"], 1.0);
}
