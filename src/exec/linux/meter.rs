//! Measures a live run against its limits.

use std::fs;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::Duration;

use bstr::ByteSlice;
use rustc_hash::{FxHashMap, FxHashSet};

use super::procfs::{self, Process};
use super::sweep::OpenFolders;
use crate::exec::backstop::{Activity, Backstop};
use crate::exec::wire::Request;
use crate::exec::{Limit, scratch};

/// Files cost more to measure than processes, so they are measured at every few ticks.
const TICKS_PER_SURVEY: u32 = 5;

/// What a process counts for if it was seen but nobody collected its CPU time.
const LEAST_CPU: Duration = Duration::from_millis(1);

/// A file that lives on only in a mapping has no size that we can see. This many fill the limit.
const UNSEEN_FILES: u64 = 4;

pub struct Meter<'a> {
    request: &'a Request,
    scratch: &'a Path,
    open_folders: Option<&'a OpenFolders>,
    group: i32,
    backstop: Backstop,
    ticks: u32,
    /// The kernel forgets the time of children whose parent ignores `SIGCHLD`.
    last_seen_cpu: FxHashMap<i32, Duration>,
    /// A child that is reaped while we read can count twice, but not at two ticks in a row.
    suspected: Option<Limit>,
}

impl<'a> Meter<'a> {
    pub fn new(
        request: &'a Request,
        scratch: &'a Path,
        open_folders: Option<&'a OpenFolders>,
        group: i32,
    ) -> Self {
        let (backstop, last_seen_cpu) = (Backstop::new(request), FxHashMap::default());
        Self { request, scratch, open_folders, group, backstop, ticks: 0, last_seen_cpu, suspected: None }
    }

    pub fn interval(&self) -> Duration {
        self.backstop.tick
    }

    /// `reaped` is the CPU time of the orphans that the supervisor has collected.
    pub fn tick(&mut self, reaped: Duration) -> io::Result<Option<Limit>> {
        let limits = self.request.limits;
        let processes = procfs::group(self.group, limits.processes as usize + 1)?;
        if processes.len() > limits.processes as usize {
            return Ok(Some(Limit::Processes));
        }
        if processes.iter().map(|process| process.threads).sum::<u64>() > limits.threads.into() {
            return Ok(Some(Limit::Threads));
        }
        if scratch::output_too_long(self.scratch, &self.request.outputs, &limits) {
            return Ok(Some(Limit::Output));
        }
        let over_cpu = (self.cpu(&processes, reaped) > limits.cpu).then_some(Limit::Cpu);
        let over = (self.memory(&processes) > limits.memory).then_some(Limit::Memory).or(over_cpu);
        let suspected = std::mem::replace(&mut self.suspected, over);
        if over.is_some() && (processes.len() == 1 || suspected == over) {
            return Ok(over);
        }
        self.ticks += 1;
        if self.ticks.is_multiple_of(TICKS_PER_SURVEY) && self.disk(&processes)? > limits.disk {
            return Ok(Some(Limit::Disk));
        }
        let activity = processes.iter().map(|process| process.activity).max().unwrap_or(Activity::Stalled);
        Ok(self.backstop.expired_after(activity).then_some(Limit::WallClock))
    }

    fn cpu(&mut self, processes: &[Process], reaped: Duration) -> Duration {
        self.last_seen_cpu.extend(processes.iter().map(|process| (process.pid, process.cpu.max(LEAST_CPU))));
        let accounted: Duration = processes.iter().map(|process| process.cpu + process.children_cpu).sum();
        (accounted + reaped).max(self.last_seen_cpu.values().sum())
    }

    fn memory(&self, processes: &[Process]) -> u64 {
        let limit = self.request.limits.memory;
        // Nothing below can add more than a page for each page fault.
        let at_most: u64 = processes.iter().map(|process| process.resident + process.touched).sum();
        if at_most <= limit {
            return at_most;
        }
        let owners: Vec<&Process> =
            processes.iter().filter(|child| !borrows_memory(child, processes)).collect();
        let page_tables =
            |process: &&Process| procfs::kibibytes(&process.file("status"), "VmPTE:").unwrap_or(0);
        let page_tables: u64 = owners.iter().map(page_tables).sum();
        let mut resident: u64 = owners.iter().map(|process| process.resident).sum();
        if owners.len() > 1 && resident + page_tables > limit {
            // After a fork, pages that both still share count once.
            let share = |process: &&Process| {
                let share = procfs::kibibytes(&process.file("smaps_rollup"), "Pss:");
                share.unwrap_or_else(|| if process.still_has_memory() { process.resident } else { 0 })
            };
            resident = owners.iter().map(share).sum();
        }
        // Shared anonymous pages stay allocated after they stop being resident in anyone.
        let shares = |process: &&Process| process.file("maps").contains_str(" /dev/zero (deleted)\n");
        let touched = || processes.iter().map(|process| process.touched).sum();
        page_tables + if owners.iter().any(shares) { resident.max(touched()) } else { resident }
    }

    /// Bytes in files, including deleted ones that a process keeps alive.
    fn disk(&self, processes: &[Process]) -> io::Result<u64> {
        let limit = self.request.limits.disk;
        let mut bytes = scratch::survey(self.scratch, limit)?.bytes;
        bytes = bytes.saturating_add(self.open_folders.map_or(0, |folders| folders.planted_bytes(limit)));
        let mut deleted = FxHashMap::default();
        let mut mapped = FxHashSet::default();
        for process in processes {
            if process.is_hiding() {
                return Ok(u64::MAX);
            }
            let descriptors = fs::read_dir(format!("{}/fd", process.folder)).into_iter().flatten().flatten();
            let is_ours =
                |link: &fs::DirEntry| fs::read_link(link.path()).is_ok_and(|to| self.may_write(&to));
            let files = descriptors.filter(is_ours).filter_map(|link| link.path().metadata().ok());
            deleted.extend(
                files.filter(|file| file.nlink() == 0).map(|file| (file.ino(), scratch::weight(&file))),
            );
            mapped.extend(process.file("maps").lines().filter_map(|line| self.deleted_mapping(line)));
        }
        let unseen = mapped.iter().filter(|inode| !deleted.contains_key(inode)).count() as u64;
        Ok(deleted
            .into_values()
            .fold(bytes, u64::saturating_add)
            .saturating_add(limit / UNSEEN_FILES * unseen))
    }

    /// The inode in a line of `maps`, if it names a file that the run made and deleted.
    fn deleted_mapping(&self, line: &[u8]) -> Option<u64> {
        let line = line.strip_suffix(b" (deleted)")?;
        let path = Path::new(std::ffi::OsStr::from_bytes(&line[line.find_byte(b'/')?..]));
        self.may_write(path).then(|| line.fields().nth(4)?.to_str().ok()?.parse().ok())?
    }

    fn may_write(&self, path: &Path) -> bool {
        path.starts_with(self.scratch) || self.open_folders.is_some_and(|folders| folders.contain(path))
    }
}

/// True of a `vfork` child, whose parent waits, and of the leak checker, which has no exit signal.
fn borrows_memory(child: &Process, processes: &[Process]) -> bool {
    processes.iter().any(|parent| {
        parent.pid == child.parent
            && (parent.address_space, parent.resident >> 20) == (child.address_space, child.resident >> 20)
            && (child.exit_signal != libc::SIGCHLD || parent.activity == Activity::Stalled)
    })
}
