//! A course, and the kinds of machine to grade it on.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, lchown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::common::{Course, MAZEGRADE, shipped};

const NOBODY: u32 = 65534;

pub const SMALL_LIMITS: &str = "time-limit = '300ms'\nmemory-limit = '32MiB'\ndisk-limit = '4MiB'\n\
                                output-limit = '2MiB'\nprocess-limit = 8\nthread-limit = 16\n";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Machine {
    AsIs,
    OrdinaryUser,
    FirstLandlock,
    /// Root on it gets a spare uid, and anyone else a refusal.
    OldKernel,
    OldKernelAsOrdinaryUser,
    NoSeccomp,
    NoSandbox,
}

pub fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

/// The machines with a sandbox that this user can simulate.
pub fn sandboxes() -> Vec<Machine> {
    let as_root = [Machine::OrdinaryUser, Machine::OldKernel].into_iter().filter(|_| is_root());
    [Machine::AsIs, Machine::FirstLandlock].into_iter().chain(as_root).collect()
}

/// Copies in a process of its own, so that no thread here holds an executable open for writing.
pub fn install(from: &Path, to: &Path) {
    assert!(Command::new("install").arg("-D").args([from, to]).status().unwrap().success());
}

/// The C programs beside this file, built once.
pub fn tool(name: &str) -> PathBuf {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("containment");
        fs::create_dir_all(&folder).unwrap();
        for (name, flag) in [("rogue", "-pthread"), ("old_kernel", "-O0"), ("first_landlock", "-shared")] {
            let fresh = folder.join(format!("{name}.{}", std::process::id()));
            let mut compile = Command::new("gcc");
            compile
                .args([flag, "-w", "-fPIC", "-o"])
                .arg(&fresh)
                .arg(shipped(&format!("tests/containment/{name}.c")));
            assert!(compile.status().unwrap().success());
            fs::rename(fresh, folder.join(name)).unwrap();
        }
        folder
    });
    FOLDER.join(name)
}

pub struct Lab {
    pub course: Course,
    pub machine: Machine,
    /// A world-writable folder outside the course, which is also `TMPDIR`.
    pub open: tempfile::TempDir,
}

impl Lab {
    /// The assignment `deeds`, with `more` added to its table.
    pub fn new(machine: Machine, more: &str) -> Self {
        let table = "[assignments.deeds]\njudge = 'lines'\ncases = 'cases'\nsubmissions = 'class'\n";
        let lab = Self {
            course: Course::with(&format!("{table}{more}")),
            machine,
            open: tempfile::tempdir_in("/tmp").unwrap(),
        };
        fs::set_permissions(lab.open.path(), Permissions::from_mode(0o1777)).unwrap();
        fs::set_permissions(lab.path(""), Permissions::from_mode(0o700)).unwrap();
        lab.course.write("../home/diary", "private");
        install(MAZEGRADE.as_ref(), &lab.path("bin/mazegrade"));
        for name in ["old_kernel", "first_landlock"] {
            install(&tool(name), &lab.path("bin").join(name));
        }
        lab
    }

    /// In the folder that holds the course, the home, the cache and the installed binaries.
    pub fn path(&self, relative: &str) -> PathBuf {
        self.course.cache().with_file_name("").join(relative)
    }

    pub fn with_rogue(self) -> Self {
        install(&tool("rogue"), &self.course.path("class/rogue"));
        self
    }

    /// A case that the rogue passes if it gets away with the deed.
    pub fn deed(&self, name: &str, deed: impl AsRef<str>) {
        self.course.case(&format!("all/{name}"), &format!("{}\n", deed.as_ref()), "done\n");
    }

    /// `program`, as the user who grades.
    pub fn as_user(&self, program: impl AsRef<Path>) -> Command {
        let mut command = self.course.process(program.as_ref());
        command.env("HOME", self.path("home")).env("TMPDIR", self.open.path()).env("PATH", "/usr/bin:/bin");
        if matches!(self.machine, Machine::OrdinaryUser | Machine::OldKernelAsOrdinaryUser) && is_root() {
            for entry in walkdir::WalkDir::new(self.path("")) {
                lchown(entry.unwrap().path(), Some(NOBODY), Some(NOBODY)).unwrap();
            }
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }

    pub fn mazegrade(&self, args: &[&str]) -> Command {
        let kernel = match self.machine {
            Machine::OldKernel | Machine::OldKernelAsOrdinaryUser => Some("4.14"),
            Machine::NoSeccomp => Some("no-seccomp"),
            _ => None,
        };
        let mut command = self.as_user(self.path(kernel.map_or("bin/mazegrade", |_| "bin/old_kernel")));
        if let Some(kernel) = kernel {
            command.arg(kernel).arg(self.path("bin/mazegrade"));
        }
        if self.machine == Machine::FirstLandlock {
            command.env("LD_PRELOAD", self.path("bin/first_landlock"));
        }
        command.args(args).args((self.machine == Machine::NoSandbox).then_some("--no-sandbox"));
        command
    }

    pub fn grade(&self, args: &[&str]) -> Value {
        let output = self.mazegrade(&["grade", "--no-cache"]).args(args).output().unwrap();
        assert!(output.status.success(), "{:?}: {}", self.machine, printed(&output));
        self.course.results("deeds")
    }

    /// A name for processes that no other test uses.
    pub fn token(&self) -> String {
        self.open.path().file_name().unwrap().to_str().unwrap().to_owned()
    }

    /// The live processes that bear the token.
    pub fn survivors(&self) -> Vec<i32> {
        let alive = format!("({}) S", self.token());
        let pids =
            fs::read_dir("/proc").unwrap().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
        pids.filter(|pid| {
            fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| stat.contains(&alive))
        })
        .collect()
    }

    pub fn litter(&self) -> Vec<PathBuf> {
        fs::read_dir(self.open.path()).unwrap().map(|entry| entry.unwrap().path()).collect()
    }
}

/// Verdicts by the name of the deed.
pub fn verdicts(submission: &Value) -> BTreeMap<String, String> {
    let text = |value: &Value| value.as_str().unwrap().trim_start_matches("all/").to_owned();
    submission["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| (text(&case["id"]), text(&case["verdict"])))
        .collect()
}

pub fn printed(output: &Output) -> String {
    format!("{}{}", String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr))
}

pub fn eventually(what: &str, mut is_true: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_true() {
        assert!(started.elapsed() < Duration::from_secs(40), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

pub fn signal(pid: i32, signal: rustix::process::Signal) {
    rustix::process::kill_process(rustix::process::Pid::from_raw(pid).unwrap(), signal).unwrap();
}
