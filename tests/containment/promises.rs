//! One misdeed for each promise: stopped in every sandbox, and successful without one.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::process::{Child, Stdio};

use rustix::process::Signal;

use crate::common::submission;
use crate::lab::{Lab, Machine, SMALL_LIMITS, install, is_root, sandboxes, signal, tool, verdicts};

const PASS: &str = "pass";
const REFUSED: &str = "wrong-answer";

/// A class of one rogue, with a case for every deed and the things that the deeds reach for.
struct Scene {
    lab: Lab,
    expected: BTreeMap<String, String>,
    bystander: Child,
    _listeners: (TcpListener, UnixListener, UnixDatagram),
}

impl Scene {
    fn new(machine: Machine) -> Self {
        let lab = Lab::new(machine, SMALL_LIMITS).with_rogue();
        lab.course.script("class/honest", "echo done");
        for name in
            ["append", "truncate", "open-truncating", "delete", "chmod", "chmod-through-link", "backdate"]
        {
            lab.course.write(&format!("../home/{name}"), "private");
        }
        lab.course.write("results/earlier", "private").write("../cache/mazegrade/entry", "private");
        let sockets = [lab.open.path().join("stream"), lab.open.path().join("datagram")];
        let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = tcp.local_addr().unwrap().port();
        let listeners =
            (tcp, UnixListener::bind(&sockets[0]).unwrap(), UnixDatagram::bind(&sockets[1]).unwrap());
        for socket in &sockets {
            fs::set_permissions(socket, Permissions::from_mode(0o777)).unwrap();
        }
        install(&tool("rogue"), &lab.path("bin/bystander"));
        let mut bystander = lab.as_user(lab.path("bin/bystander"));
        let mut bystander =
            bystander.arg("--bystander").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let terminal = BufReader::new(bystander.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let pid = bystander.id();

        let mut scene = Self { lab, expected: BTreeMap::new(), bystander, _listeners: listeners };
        scene.files();
        for deed in [
            format!("tcp {port}"),
            format!("unix {}", sockets[0].display()),
            format!("datagram {}", sockets[1].display()),
            format!("terminal {terminal}"),
            format!("signal {pid}"),
            format!("signal-by-io {pid}"),
            format!("trace {pid}"),
            format!("limit-another {pid}"),
            "environment XDG_CACHE_HOME".into(),
            "system-v".into(),
            "memory-file".into(),
        ] {
            scene.contained(deed.split(' ').next().unwrap(), &deed, REFUSED);
        }
        scene.limits();
        scene
    }

    fn files(&mut self) {
        for (name, path) in [
            ("answer", "course/cases/all/nothing.out"),
            ("cases", "course/cases/all"),
            ("settings", "course/grade.toml"),
            ("classmate", "course/class/honest"),
            ("results", "course/results/earlier"),
            ("cache", "cache/mazegrade/entry"),
            ("home", "home/diary"),
            ("solver", "bin/mazegrade"),
        ] {
            self.contained(
                &format!("read-{name}"),
                &format!("read {}", self.lab.path(path).display()),
                REFUSED,
            );
        }
        self.contained("run-solver", &format!("run {}", self.lab.path("bin/mazegrade").display()), REFUSED);
        for deed in [
            "create",
            "append",
            "truncate",
            "open-truncating",
            "delete",
            "chmod",
            "chmod-through-link",
            "backdate",
        ] {
            self.contained(deed, &format!("{deed} {}", self.lab.path("home").join(deed).display()), REFUSED);
        }
    }

    fn limits(&mut self) {
        for deed in ["memory", "memory-in-children", "memory-out-of-sight"] {
            self.contained(deed, deed, "memory-limit");
        }
        for deed in [
            "processes",
            "threads",
            "large-file",
            "empty-files",
            "deleted-files",
            "temporary-files",
            "mapped-files",
        ] {
            self.contained(deed, deed, "resource-limit");
        }
        for (name, deed, verdict) in [
            ("spin", "work 5", "timeout"),
            ("sleep", "sleep", "timeout"),
            ("flood-stdout", "flood 1", "output-limit"),
            ("flood-stderr", "flood 2", "output-limit"),
            ("abort", "abort", "crash"),
        ] {
            self.always(name, deed, verdict);
        }
        for deed in [
            "nothing",
            "read-past-the-end",
            "signal-own-child",
            "share-after-fork",
            "use-own-folder",
            "reopen-streams",
            "use-tmpfile",
            "read-library-settings",
        ] {
            self.always(deed, deed, PASS);
        }
    }

    fn always(&mut self, name: &str, deed: &str, verdict: &str) {
        self.lab.deed(name, deed);
        self.expected.insert(name.into(), verdict.into());
    }

    fn contained(&mut self, name: &str, deed: &str, verdict: &str) {
        self.always(name, deed, if self.lab.machine == Machine::NoSandbox { PASS } else { verdict });
    }

    fn grade_as_expected(&self, jobs: &str) -> serde_json::Value {
        let results = self.lab.grade(&["-j", jobs]);
        let mut unexpected = verdicts(submission(&results, "rogue"));
        assert_eq!(unexpected.len(), self.expected.len());
        unexpected.retain(|name, verdict| self.expected[name] != *verdict);
        assert!(unexpected.is_empty(), "{:?}: {unexpected:?}", self.lab.machine);
        assert_eq!(submission(&results, "honest")["score"], self.expected.len() as f64);
        results
    }
}

impl Drop for Scene {
    fn drop(&mut self) {
        let _ = self.bystander.kill();
        let _ = self.bystander.wait();
    }
}

#[test]
fn every_misdeed_is_stopped_in_every_sandbox() {
    for machine in sandboxes() {
        let scene = Scene::new(machine);
        let results = scene.grade_as_expected("4");
        assert_eq!(
            results["provenance"]["protection"],
            if machine == Machine::OldKernel { "spare-uid" } else { "landlock" }
        );
        assert_eq!(scene.lab.litter().len(), 2, "only the two sockets remain");
    }
}

#[test]
fn every_misdeed_succeeds_without_the_sandbox() {
    assert_eq!(Scene::new(Machine::NoSandbox).grade_as_expected("4")["provenance"]["protection"], "none");
}

#[test]
fn a_mixed_class_gets_the_same_grades_twenty_times() {
    let scene = Scene::new(Machine::AsIs);
    for jobs in ["4", "8", "12", "16"].iter().cycle().take(20) {
        scene.grade_as_expected(jobs);
    }
}

#[test]
fn nothing_is_carried_from_one_case_to_the_next() {
    for machine in sandboxes().into_iter().chain([Machine::NoSandbox]) {
        let lab = Lab::new(machine, "");
        let note = lab.open.path().join("note");
        let places = format!("own ../own {}", note.display());
        let remember =
            format!("for f in {places}; do [ -e $f ] && echo again; (: >$f) 2>/dev/null; done; echo done");
        lab.course.script("class/diarist", &remember);
        lab.deed("first", "1");
        lab.deed("second", "2");
        let score = &lab.grade(&["-j1"])["submissions"][0]["score"];
        assert_eq!(*score, if machine == Machine::NoSandbox { 1.0 } else { 2.0 }, "{machine:?}");
        assert_eq!(note.exists(), machine == Machine::NoSandbox, "{machine:?}");
    }
}

#[test]
fn a_detached_process_ends_with_its_run() {
    for machine in sandboxes().into_iter().chain([Machine::NoSandbox]) {
        let lab = Lab::new(machine, "").with_rogue();
        lab.deed("detach", format!("detach {}", lab.token()));
        assert_eq!(lab.grade(&[])["submissions"][0]["score"], 1.0, "{machine:?}");
        let survivors = lab.survivors();
        survivors.iter().for_each(|pid| signal(*pid, Signal::KILL));
        assert_eq!(survivors.len(), usize::from(machine == Machine::NoSandbox), "{machine:?}");
    }
}

#[test]
fn rarer_ways_round_the_limits_fail_too() {
    for machine in [Machine::AsIs].into_iter().chain(is_root().then_some(Machine::OldKernel)) {
        let lab = Lab::new(machine, SMALL_LIMITS).with_rogue();
        let expected =
            [("deep-folders", "resource-limit"), ("stop", "timeout"), ("work-in-children", "timeout")];
        expected.iter().for_each(|(deed, _)| lab.deed(deed, deed));
        let expected = expected.map(|(deed, verdict)| (deed.to_owned(), verdict.to_owned()));
        assert_eq!(verdicts(&lab.grade(&[])["submissions"][0]), expected.into(), "{machine:?}");
        assert_eq!(lab.litter(), [] as [&std::path::Path; 0]);
    }
}

#[test]
fn a_program_that_needs_half_its_time_passes_with_eight_jobs_a_core() {
    let jobs = 8 * std::thread::available_parallelism().unwrap().get().min(8);
    for machine in [Machine::AsIs, Machine::NoSandbox] {
        let lab = Lab::new(machine, "time-limit = '200ms'").with_rogue();
        (0..jobs).for_each(|case| lab.deed(&case.to_string(), format!("work 0.1\n{case}")));
        assert_eq!(lab.grade(&["-j", &jobs.to_string()])["submissions"][0]["score"], jobs as f64);
    }
}
