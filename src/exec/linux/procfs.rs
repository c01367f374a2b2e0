//! What `/proc` says about the processes of a run.

use std::io::{self, Read};
use std::time::Duration;

use bstr::ByteSlice;

use crate::exec::backstop::Activity;

pub struct Process {
    pub pid: i32,
    pub parent: i32,
    pub group: i32,
    /// The folder of a live thread. The process's own shows nothing once its first thread ends.
    pub folder: String,
    pub activity: Activity,
    pub threads: u64,
    pub cpu: Duration,
    /// Of the children that it has waited for.
    pub children_cpu: Duration,
    /// Bytes of the pages that it and those children have ever faulted in.
    pub touched: u64,
    pub resident: u64,
    pub address_space: u64,
    pub exit_signal: i32,
    pub is_zombie: bool,
}

fn numbered(folder: &str) -> io::Result<impl Iterator<Item = i32> + use<>> {
    Ok(std::fs::read_dir(folder)?.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok()))
}

/// rustix would read these from `/proc/self`, which a supervisor under a spare uid may not.
fn system(constant: libc::c_int) -> u64 {
    // SAFETY: no memory is involved.
    unsafe { libc::sysconf(constant) as u64 }
}

pub fn pids() -> io::Result<impl Iterator<Item = i32>> {
    numbered("/proc")
}

pub fn group_of(pid: i32) -> i32 {
    // SAFETY: no memory is involved.
    unsafe { libc::getpgid(pid) }
}

/// Up to `most` processes of a process group.
pub fn group(group: i32, most: usize) -> io::Result<Vec<Process>> {
    Ok(pids()?.filter(|pid| group_of(*pid) == group).filter_map(Process::read).take(most).collect())
}

/// The value in bytes of a line such as "VmPTE:  48 kB".
pub fn kibibytes(text: &[u8], name: &str) -> Option<u64> {
    field(text, name).map(|value| value << 10)
}

pub fn field(text: &[u8], name: &str) -> Option<u64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(name.as_bytes()))?;
    rest.fields().next()?.to_str().ok()?.parse().ok()
}

impl Process {
    pub fn read(pid: i32) -> Option<Self> {
        let mut process = Self::parse(pid, format!("/proc/{pid}"))?;
        if process.threads > 1 && process.activity != Activity::Runnable {
            for thread in numbered(&format!("/proc/{pid}/task")).ok()? {
                let Some(thread) = Self::parse(pid, format!("/proc/{pid}/task/{thread}")) else { continue };
                process.activity = process.activity.max(thread.activity);
                if process.is_zombie && !thread.is_zombie {
                    let Self { folder, resident, address_space, is_zombie, .. } = thread;
                    process = Self { folder, resident, address_space, is_zombie, ..process };
                }
                if process.activity == Activity::Runnable {
                    break;
                }
            }
        }
        Some(process)
    }

    fn parse(pid: i32, folder: String) -> Option<Self> {
        let mut buffer = [0; 1024];
        let length = std::fs::File::open(format!("{folder}/stat")).ok()?.read(&mut buffer).ok()?;
        // The program chooses its name, which comes before the last parenthesis.
        let (_, rest) = buffer[..length].rsplit_once_str(") ")?;
        let fields: Vec<&str> = rest.to_str().ok()?.split(' ').collect();
        // Fields are numbered as in proc_pid_stat(5).
        let number = |field: usize| fields.get(field - 3).and_then(|text| text.parse().ok()).unwrap_or(0u64);
        let time = |ticks: u64| Duration::from_millis(ticks * 1000 / system(libc::_SC_CLK_TCK));
        Some(Self {
            pid,
            parent: number(4) as i32,
            group: number(5) as i32,
            folder,
            activity: match fields[0] {
                "R" => Activity::Runnable,
                "D" => Activity::Stalled,
                _ => Activity::Asleep,
            },
            threads: number(20),
            cpu: time(number(14) + number(15)),
            children_cpu: time(number(16) + number(17)),
            touched: (number(10) + number(11)) * system(libc::_SC_PAGESIZE),
            resident: number(24) * system(libc::_SC_PAGESIZE),
            address_space: number(23),
            exit_signal: number(38) as i32,
            is_zombie: fields[0] == "Z",
        })
    }

    /// Empty if the process has gone.
    pub fn file(&self, name: &str) -> Vec<u8> {
        std::fs::read(format!("{}/{name}", self.folder)).unwrap_or_default()
    }

    /// Whether it has closed its `/proc` folder to us, by running a file that it may not read.
    /// Any process is closed for a moment as it starts and as it exits.
    pub fn is_hiding(&self) -> bool {
        let has_started = self.activity == Activity::Asleep || !self.cpu.is_zero();
        let link = || std::fs::read_link(format!("{}/root", self.folder));
        has_started
            && link().is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied)
            && self.still_has_memory()
    }

    pub fn still_has_memory(&self) -> bool {
        Self::parse(self.pid, self.folder.clone()).is_some_and(|now| now.address_space > 0)
    }
}
