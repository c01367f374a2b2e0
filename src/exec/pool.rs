//! The grader's side: a [`Runner`] that lends each job a supervisor and a scratch folder.

use std::io::{self, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};

use super::environment::environment;
use super::wire::{self, CHUNK, Mode, Reply, Request, Setup};
use super::workspace::{self, Workspace};
use super::{Collect, Ending, Job, Launch, Limit, Limits, Outcome, Protection, Runner, Settings, Staged};
use super::{scratch, supervisor};
use crate::fault::{Fault, OrFault};
use crate::files::File;

/// With less room than this, a program's writes may have failed through no fault of its own.
const NEARLY_FULL: u64 = 1 << 20;

/// What the grader's side does differently under each kind of protection.
pub trait Confinement: Send + Sync {
    fn protection(&self) -> Protection;

    /// How a new supervisor is to confine the programs that work in `scratch`.
    fn mode(&self, scratch: &Path) -> io::Result<Mode>;

    /// Whether programs could reach a workspace in `folder`.
    fn can_work_in(&self, _folder: &Path) -> bool {
        true
    }

    /// Lets a program use the folders that its launch names and the files written for it.
    fn admit(&self, _launch: &Launch, _scratch: &Path) -> Result<(), Fault> {
        Ok(())
    }

    /// Opens a staged folder to the programs that will be given it.
    fn share(&self, _staged: &Path) -> io::Result<()> {
        Ok(())
    }

    /// Ends the run of a supervisor that died and has not been reaped.
    fn kill_orphans(&self, supervisor: u32, group: Option<u32>, scratch: &Path);
}

pub struct Pool<C> {
    binary: PathBuf,
    jobs: usize,
    confinement: C,
    slots: Mutex<Slots>,
    returned: Condvar,
    workspace: OnceLock<Result<Workspace, Fault>>,
}

#[derive(Default)]
struct Slots {
    idle: Vec<Slot>,
    lent: usize,
    waiting: usize,
}

struct Slot {
    supervisor: Child,
    requests: BufWriter<ChildStdin>,
    replies: BufReader<ChildStdout>,
    scratch: PathBuf,
    group: Option<u32>,
}

impl<C: Confinement> Pool<C> {
    pub fn new(settings: &Settings, confinement: C) -> Self {
        Self {
            binary: settings.supervisor.clone(),
            jobs: settings.jobs.max(1),
            confinement,
            slots: Mutex::default(),
            returned: Condvar::new(),
            workspace: OnceLock::new(),
        }
    }

    fn workspace(&self) -> Result<&Workspace, Fault> {
        let create = || {
            let mut parents = workspace::candidates(self.jobs);
            parents.retain(|parent| self.confinement.can_work_in(parent));
            let workspace =
                parents.iter().find_map(|parent| Workspace::create(parent).ok()).ok_or_else(|| {
                    Fault("no temporary folder can hold and run programs; set TMPDIR to one that can".into())
                })?;
            // From now on there is a supervisor to remove the workspace if we are killed.
            let slot = self.start(&workspace);
            self.slots().idle.extend(slot);
            Ok(workspace)
        };
        self.workspace.get_or_init(create).as_ref().map_err(Fault::clone)
    }

    fn slots(&self) -> MutexGuard<'_, Slots> {
        self.slots.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start(&self, workspace: &Workspace) -> io::Result<Slot> {
        let scratch = workspace.new_folder()?;
        let mode = self.confinement.mode(scratch.path())?;
        let mut command = Command::new(&self.binary);
        command.arg(supervisor::ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped());
        #[cfg(unix)]
        command.env_clear();
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(
            &mut command,
            windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP,
        );
        let mut supervisor = command.spawn()?;
        let pipes = supervisor.stdin.take().zip(supervisor.stdout.take());
        let (requests, replies) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        let mut requests = BufWriter::with_capacity(CHUNK, requests);
        let setup = Setup { workspace: workspace.path().into(), scratch: scratch.path().into(), mode };
        wire::send(&mut requests, &setup, &[])?;
        requests.flush()?;
        let replies = BufReader::with_capacity(CHUNK, replies);
        Ok(Slot { supervisor, requests, replies, scratch: scratch.keep(), group: None })
    }

    /// Waits for a free place, and takes an idle slot if there is one.
    fn borrow(&self) -> Option<Slot> {
        let mut slots = self.slots();
        slots.waiting += 1;
        let full = |slots: &mut Slots| slots.lent >= self.jobs;
        let mut slots = self.returned.wait_while(slots, full).unwrap_or_else(PoisonError::into_inner);
        slots.waiting -= 1;
        slots.lent += 1;
        slots.idle.pop()
    }

    fn give_back(&self, slot: Option<Slot>) {
        let mut slots = self.slots();
        slots.lent -= 1;
        slots.idle.extend(slot);
        if slots.waiting > 0 {
            self.returned.notify_one();
        }
    }

    fn discard(&self, mut slot: Slot) {
        let _ = slot.supervisor.kill();
        self.confinement.kill_orphans(slot.supervisor.id(), slot.group, &slot.scratch);
        let _ = slot.supervisor.wait();
        let _ = scratch::erase(&slot.scratch);
    }

    fn run_in(&self, slot: &mut Slot, workspace: &Workspace, job: &Job<'_>) -> Result<Outcome, Fault> {
        let place = workspace.path().parent().unwrap_or(workspace.path()).display();
        scratch::fill(&slot.scratch, job.files)
            .or_fault(format_args!("writing a program's files in {place}"))?;
        self.confinement.admit(job.launch, &slot.scratch)?;
        let mut outcome = slot.converse(job).map_err(|_| {
            Fault("the supervisor of a run was killed or could not be reached; run the command again".into())
        })??;
        if disk_let_it_down(&outcome, workspace.room(), &job.limits) {
            return Err(Fault(format!(
                "{place} is full; free some space, or set TMPDIR to a roomier folder"
            )));
        }

        let disk = if self.protection() == Protection::None { u64::MAX - 1 } else { job.limits.disk };
        let contents = scratch::survey(&slot.scratch, disk).or_fault("listing a program's files")?;
        let collected = contents.collect(&slot.scratch, job.collect, &Limits { disk, ..job.limits });
        match (collected.or_fault("reading a program's files")?, &outcome.ending) {
            (Ok(files), _) => outcome.files = files,
            // An endless writer may meet any of these first, and must get one verdict.
            (Err(ending @ Ending::Exceeded(_)), Ending::Exceeded(Limit::Cpu | Limit::Disk))
            | (Err(ending @ Ending::Exceeded(_)), Ending::Signalled(_))
            | (Err(ending), Ending::Exited(_)) => outcome.ending = ending,
            (Err(_), _) => {}
        }
        contents.clear(&slot.scratch, disk).or_fault("emptying a scratch folder")?;
        if self.protection() == Protection::None {
            // An unconfined program may have removed its own folder.
            std::fs::create_dir_all(&slot.scratch).or_fault("making a scratch folder")?;
        }
        Ok(outcome)
    }
}

impl<C: Confinement> Runner for Pool<C> {
    fn run(&self, job: &Job<'_>) -> Result<Outcome, Fault> {
        let workspace = self.workspace()?;
        let mut slot = match self.borrow().map_or_else(|| self.start(workspace), Ok) {
            Ok(slot) => slot,
            Err(error) => {
                self.give_back(None);
                return Err(error)
                    .or_fault(format_args!("starting {} as a supervisor", self.binary.display()));
            }
        };
        let given = job.files.iter().map(|file| scratch::weight_of_length(file.bytes.len() as u64));
        let limits = Limits { disk: given.fold(job.limits.disk, u64::saturating_add), ..job.limits };
        let outcome = self.run_in(&mut slot, workspace, &Job { limits, ..*job });
        if outcome.is_ok() {
            self.give_back(Some(slot));
        } else {
            self.discard(slot);
            self.give_back(self.start(workspace).ok());
        }
        outcome
    }

    fn stage(&self, files: &[File]) -> Result<Staged, Fault> {
        let workspace = self.workspace()?;
        let stage = || -> io::Result<Staged> {
            let folder = workspace.new_folder()?;
            scratch::fill(folder.path(), files)?;
            self.confinement.share(folder.path())?;
            Ok(Staged(folder))
        };
        stage().or_fault(format_args!("writing a program in {}", workspace.path().display()))
    }

    fn protection(&self) -> Protection {
        self.confinement.protection()
    }
}

impl<C> Drop for Pool<C> {
    fn drop(&mut self) {
        let slots = self.slots.get_mut().unwrap_or_else(PoisonError::into_inner);
        // Closing its pipes tells a supervisor to leave.
        let supervisors: Vec<Child> = slots.idle.drain(..).map(|slot| slot.supervisor).collect();
        for mut supervisor in supervisors {
            let _ = supervisor.wait();
        }
    }
}

impl Slot {
    /// The outer error means that the supervisor is gone.
    fn converse(&mut self, job: &Job<'_>) -> io::Result<Result<Outcome, Fault>> {
        let launch = job.launch;
        let request = Request {
            program: self.scratch.join(&launch.program).into(),
            args: launch.args.iter().chain(job.args).cloned().collect(),
            env: environment(launch, &self.scratch),
            readable: launch.readable.iter().map(Into::into).collect(),
            outputs: match job.collect {
                Collect::Named(names) => names.iter().map(|name| (*name).to_owned()).collect(),
                Collect::Everything => Vec::new(),
            },
            purpose: launch.purpose,
            limits: job.limits,
        };
        wire::send(&mut self.requests, &request, job.stdin)?;
        self.requests.flush()?;
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        loop {
            let (reply, length) = wire::receive(&mut self.replies)?;
            let onto = if matches!(reply, Reply::Stdout) { &mut stdout } else { &mut stderr };
            wire::read_payload(&mut self.replies, length, onto)?;
            let result = match reply {
                Reply::Started(group) => {
                    self.group = Some(group);
                    continue;
                }
                Reply::Stdout => continue,
                Reply::Finished(finish) => Ok(finish),
                Reply::Fault(message) => Err(Fault(message)),
            };
            self.group = None;
            let files = Vec::new();
            return Ok(result.map(|end| Outcome { ending: end.ending, cpu: end.cpu, stdout, stderr, files }));
        }
    }
}

/// A compiler that runs out of room deletes its files before it exits, so its word counts too,
/// but only if the disk really has less to offer than the limit promises.
fn disk_let_it_down(outcome: &Outcome, room: Option<u64>, limits: &Limits) -> bool {
    let complained = || memchr::memmem::find(&outcome.stderr, b"No space left on device").is_some();
    room.is_some_and(|room| room < NEARLY_FULL || (room < limits.disk && complained()))
}
