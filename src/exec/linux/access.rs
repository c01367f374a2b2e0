//! Which files a run may open, as Landlock rulesets.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::fs;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, Scope,
};

use super::private::solvers_in;
use crate::fault::{Fault, OrFault};

/// Runtimes and sanitizers read `/proc`. Landlock itself hides the memory, environment and open
/// files of every process outside the run.
const SYSTEM: &[&str] = &[
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/proc",
    "/sys/devices/system/cpu",
    "/sys/kernel/mm/transparent_hugepage",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/etc/passwd",
    "/etc/group",
    // Node.js and Python stop at these if they exist and cannot be read.
    "/etc/ssl/openssl.cnf",
    "/etc/pki/tls/openssl.cnf",
    "/etc/mime.types",
];

/// Containers keep projects and crate sources here, ours among them.
const NOT_SYSTEM: &[&str] =
    &["/usr/src", "/usr/local/src", "/usr/local/cargo/git", "/usr/local/cargo/registry"];

/// The parts of `/etc` that toolchains need, by the start of their names. The rest holds secrets.
const SETTINGS: &[&str] = &[
    "ld.so.",
    "ld-musl",
    "java",
    "jvm",
    "python",
    "perl",
    "clang",
    "crypto-policies",
    "localtime",
    "timezone",
    "locale.alias",
    "nsswitch.conf",
    "debian_version",
];

/// Runs of a few programs interleave, and no more.
const REMEMBERED: usize = 8;

type Grant = (PathBuf, BitFlags<AccessFs>);

/// The kernel's Landlock version; not positive if it has none.
pub fn kernel_abi() -> i32 {
    const VERSION: libc::c_uint = 1;
    // SAFETY: with this flag the call reads no memory.
    unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, VERSION) as i32 }
}

pub struct Rulesets {
    /// Never later than the version that this code was written against.
    pub abi: ABI,
    workspace: PathBuf,
    private: Vec<PathBuf>,
    common: Vec<Grant>,
    recent: VecDeque<(Vec<OsString>, OwnedFd)>,
}

impl Rulesets {
    pub fn new(abi: i32, workspace: &Path, scratch: &Path, private: &[OsString]) -> Self {
        let abi = ABI::from(abi).min(ABI::V6);
        let mut private: Vec<PathBuf> = private.iter().map(Into::into).collect();
        // Other graders' workspaces lie beside ours.
        private.extend(workspace.parent().map(Into::into));
        let mut common = vec![
            (scratch.into(), AccessFs::from_all(abi) & !(AccessFs::MakeChar | AccessFs::MakeBlock)),
            ("/dev/null".into(), AccessFs::from_file(abi)),
        ];
        let is_setting = |entry: &fs::DirEntry| {
            entry
                .file_name()
                .to_str()
                .is_some_and(|name| SETTINGS.iter().any(|start| name.starts_with(start)))
        };
        let settings = fs::read_dir("/etc").into_iter().flatten().flatten().filter(is_setting);
        let system = SYSTEM.iter().map(PathBuf::from);
        let system = system.chain(settings.map(|entry| entry.path()));
        let mut roots: Vec<PathBuf> = system.filter_map(|path| path.canonicalize().ok()).collect();
        roots.sort();
        roots.dedup_by(|later, earlier| later.starts_with(earlier));
        let unwanted = NOT_SYSTEM.iter().map(PathBuf::from).filter(|path| path.exists());
        let closed: Vec<PathBuf> = private.iter().cloned().chain(unwanted).collect();
        for root in roots {
            grant_except(root, &closed, &mut common);
        }
        Self { abi, workspace: workspace.into(), private, common, recent: VecDeque::new() }
    }

    pub fn granting(&mut self, readable: &[OsString]) -> Result<BorrowedFd<'_>, Fault> {
        let known = self.recent.iter().position(|(folders, _)| folders == readable);
        if known.is_none() {
            let ruleset = self.build(readable).or_fault("making Landlock rules")?;
            let ruleset = ruleset.ok_or_else(|| Fault("the kernel no longer offers Landlock".into()))?;
            self.recent.truncate(REMEMBERED - 1);
            self.recent.push_front((readable.to_vec(), ruleset));
        }
        Ok(self.recent[known.unwrap_or(0)].1.as_fd())
    }

    fn build(&self, readable: &[OsString]) -> Result<Option<OwnedFd>, RulesetError> {
        let mut grants = Vec::new();
        for folder in readable.iter().filter_map(|folder| fs::canonicalize(folder).ok()) {
            let mut closed = self.private.clone();
            if !folder.starts_with(&self.workspace) {
                closed.extend(solvers_in(&folder).chain(solvers_in(&folder.join("bin"))));
            }
            grant_except(folder, &closed, &mut grants);
        }
        let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        let mut ruleset = strict.handle_access(AccessFs::from_all(self.abi))?;
        if self.abi >= ABI::V6 {
            ruleset = ruleset.scope(Scope::Signal)?;
        }
        let mut ruleset = ruleset.create()?;
        for (path, access) in self.common.iter().chain(&grants) {
            // What we cannot open, the program could not have opened either.
            if let Ok(path) = PathFd::new(path) {
                ruleset = ruleset.add_rule(PathBeneath::new(path, *access))?;
            }
        }
        Ok(ruleset.into())
    }
}

/// Landlock can only grant, so a folder with a closed path inside is granted entry by entry.
fn grant_except(path: PathBuf, closed: &[PathBuf], grants: &mut Vec<Grant>) {
    let inside: Vec<PathBuf> = closed.iter().filter(|closed| closed.starts_with(&path)).cloned().collect();
    if inside.is_empty() {
        let read = AccessFs::ReadFile | AccessFs::Execute;
        let access = if path.is_dir() { read | AccessFs::ReadDir } else { read };
        return grants.push((path, access));
    }
    if inside.contains(&path) {
        return;
    }
    // A rule belongs to the file and not to its name, so a hard link would open a closed file.
    let identity = |file: fs::Metadata| (file.dev(), file.ino());
    let closed_files: Vec<_> = inside.iter().filter_map(|path| path.metadata().ok()).map(identity).collect();
    for entry in fs::read_dir(&path).into_iter().flatten().flatten() {
        if entry.metadata().is_ok_and(|file| !file.is_symlink() && !closed_files.contains(&identity(file))) {
            grant_except(entry.path(), &inside, grants);
        }
    }
    if inside.iter().all(|closed| closed.is_file()) {
        grants.push((path, AccessFs::ReadDir.into()));
    }
}
