//! A process tree as a Windows job object.

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::Pipes::PeekNamedPipe;
use windows_sys::Win32::System::Threading::{
    CREATE_SUSPENDED, OpenThread, ResumeThread, THREAD_SUSPEND_RESUME,
};

use crate::exec::Ending;
use crate::exec::backstop::Activity;
use crate::exec::wire::{Finish, Request};
use crate::fault::Fault;

/// Windows kills the job when its handle closes, even if the supervisor is killed.
pub struct Tree {
    pub child: Child,
    job: OwnedHandle,
    last_cpu: Duration,
}

/// The program starts suspended, so that it is in the job before it can start another.
pub fn prepare(command: &mut Command, _request: &Request) -> Result<(), Fault> {
    command.creation_flags(CREATE_SUSPENDED);
    Ok(())
}

/// The job died with its supervisor.
pub fn kill_group(_group: u32) {}

pub fn grader_has_gone() -> bool {
    // SAFETY: every pointer may be null.
    unsafe {
        PeekNamedPipe(io::stdin().as_raw_handle(), null_mut(), 0, null_mut(), null_mut(), null_mut()) == 0
    }
}

impl Tree {
    pub fn adopt(mut child: Child) -> io::Result<Self> {
        let job = enclose(&child).and_then(|job| resume(child.id()).map(|()| job));
        let job = job.inspect_err(|_| drop(child.kill()))?;
        Ok(Self { child, job, last_cpu: Duration::ZERO })
    }

    pub fn has_ended(&mut self) -> io::Result<bool> {
        Ok(self.child.try_wait()?.is_some())
    }

    /// A job does not say whether it sleeps or queues for a CPU, so it gets the benefit of the doubt.
    pub fn sample(&mut self) -> (Duration, Activity) {
        let cpu = self.account().map_or(self.last_cpu, |account| cpu(&account));
        let advanced = std::mem::replace(&mut self.last_cpu, cpu) < cpu;
        (cpu, if advanced { Activity::Runnable } else { Activity::Stalled })
    }

    pub fn finish(&mut self) -> io::Result<Finish> {
        // SAFETY: the handle is open.
        succeeded(unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) })?;
        let code = self.child.wait()?.code().unwrap_or(1);
        // Files stay locked until the last process has gone.
        while self.account()?.ActiveProcesses > 0 {
            std::thread::sleep(Duration::from_millis(1));
        }
        // Exception codes start with 0xC0, unlike the -1 that a program may return.
        let is_exception = code as u32 >> 24 == 0xC0;
        let ending = if is_exception { Ending::Signalled(code) } else { Ending::Exited(code) };
        Ok(Finish { ending, cpu: cpu(&self.account()?) })
    }

    fn account(&self) -> io::Result<JOBOBJECT_BASIC_ACCOUNTING_INFORMATION> {
        let mut account = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let (kind, size) = (JobObjectBasicAccountingInformation, size_of_val(&account) as u32);
        // SAFETY: the buffer is of the type and size that this kind of query fills.
        succeeded(unsafe {
            QueryInformationJobObject(
                self.job.as_raw_handle(),
                kind,
                (&raw mut account).cast(),
                size,
                null_mut(),
            )
        })?;
        Ok(account)
    }
}

fn cpu(account: &JOBOBJECT_BASIC_ACCOUNTING_INFORMATION) -> Duration {
    Duration::from_nanos((account.TotalUserTime + account.TotalKernelTime) as u64 * 100)
}

fn enclose(child: &Child) -> io::Result<OwnedHandle> {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    // The second flag keeps a crash from opening a dialog.
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    let (kind, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
    // SAFETY: the job's handle is new, and the buffer is of the type and size that `kind` takes.
    unsafe {
        let job = owned(CreateJobObjectW(null(), null()))?;
        succeeded(SetInformationJobObject(job.as_raw_handle(), kind, (&raw const limits).cast(), size))?;
        succeeded(AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()))?;
        Ok(job)
    }
}

/// The standard library does not hand out the first thread, so it has to be looked up.
fn resume(process: u32) -> io::Result<()> {
    let mut entry = THREADENTRY32 { dwSize: size_of::<THREADENTRY32>() as u32, ..Default::default() };
    // SAFETY: both handles are new, and `entry` states its size.
    unsafe {
        let snapshot = owned(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0))?;
        succeeded(Thread32First(snapshot.as_raw_handle(), &mut entry))?;
        while entry.th32OwnerProcessID != process {
            succeeded(Thread32Next(snapshot.as_raw_handle(), &mut entry))?;
        }
        let thread = owned(OpenThread(THREAD_SUSPEND_RESUME, 0, entry.th32ThreadID))?;
        succeeded((ResumeThread(thread.as_raw_handle()) != u32::MAX).into())
    }
}

fn succeeded(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// # Safety
/// Nothing else may own the handle.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    succeeded((!handle.is_null() && handle != INVALID_HANDLE_VALUE).into())?;
    // SAFETY: it is valid, and the caller gives it up.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}
