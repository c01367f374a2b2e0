//! The supervisor's side of the conversation.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::Path;

use super::capture::Capture;
#[cfg(target_os = "linux")]
use super::linux::Sandbox;
use super::trial::probe;
use super::wire::{self, CHUNK, Finish, Mode, Request, Setup};
use super::workspace::Claim;
use super::{Ending, portable};
use crate::fault::{Fault, OrFault};

pub const ARGUMENT: &str = "--internal-supervisor";

/// Starts programs and sees them to their end.
pub trait Executor {
    /// An empty file that will hold a program's input.
    fn input_file(&self) -> io::Result<File>;

    /// Nothing of the run is alive when this returns.
    fn execute(&mut self, request: &Request, stdin: File, capture: &mut Capture<'_>)
    -> Result<Finish, Fault>;
}

/// Never returns if this process was started as a supervisor or a probe. `main` calls it first,
/// so it also undoes the inherited settings that no role can work under.
pub fn supervise_if_asked() {
    #[cfg(unix)]
    super::unix::undo_crippling_settings();
    let mut arguments = std::env::args_os().skip(1);
    match arguments.next() {
        // It ends only when the grader has gone, so there is nobody to tell why.
        Some(role) if role == ARGUMENT => drop(supervise()),
        Some(role) if role == probe::ARGUMENT => probe::main(arguments),
        _ => return,
    }
    std::process::exit(0);
}

fn supervise() -> io::Result<()> {
    #[cfg(unix)]
    super::unix::detach();
    let mut requests = BufReader::with_capacity(CHUNK, unbuffered(io::stdin())?);
    let mut replies = BufWriter::with_capacity(CHUNK, unbuffered(io::stdout())?);
    let (setup, _): (Setup, _) = wire::receive(&mut requests)?;
    let claim = Claim::take(Path::new(&setup.workspace))?;
    let result = match &setup.mode {
        Mode::Portable => serve(Ok(portable::Portable::new(&setup)), &mut requests, &mut replies),
        #[cfg(target_os = "linux")]
        Mode::Landlock { abi, private } => {
            serve(Sandbox::landlocked(&setup, *abi, private), &mut requests, &mut replies)
        }
        #[cfg(target_os = "linux")]
        Mode::SpareUid { uid, open_folders } => {
            serve(Sandbox::as_spare_uid(&setup, *uid, open_folders), &mut requests, &mut replies)
        }
    };
    claim.release();
    result
}

fn serve(
    mut executor: Result<impl Executor, Fault>,
    requests: &mut BufReader<File>,
    replies: &mut BufWriter<File>,
) -> io::Result<()> {
    loop {
        let (request, input_length): (Request, _) = wire::receive(requests)?;
        let mut input = io::Read::take(&mut *requests, input_length);
        let mut capture = Capture::new(replies, request.limits.output);
        let result = executor.as_mut().map_err(|fault| fault.clone()).and_then(|executor| {
            let stdin = executor.input_file().and_then(|file| spool(&mut input, file));
            executor.execute(&request, stdin.or_fault("storing a program's input")?, &mut capture)
        });
        if input.limit() > 0 {
            io::copy(&mut input, &mut io::sink())?;
        }
        capture.finish(result)?;
    }
}

/// Input is a file, so a program may ignore it, seek in it or read past its end.
fn spool(input: &mut impl BufRead, mut file: File) -> io::Result<File> {
    while let chunk @ [_, ..] = input.fill_buf()? {
        let length = chunk.len();
        file.write_all(chunk)?;
        input.consume(length);
    }
    io::Seek::rewind(&mut file)?;
    Ok(file)
}

/// A program that cannot start is the student's failure only if it is their file that is at fault.
pub fn failed_to_start(request: &Request, workspace: &Path, error: &io::Error) -> Result<Finish, Fault> {
    let program = Path::new(&request.program);
    if program.starts_with(workspace) && blames_the_file(error) {
        let reason = match error.kind() {
            io::ErrorKind::NotFound if program.exists() => {
                "its interpreter or loader is not installed".into()
            }
            _ => error.to_string(),
        };
        return Ok(Finish { ending: Ending::NotExecutable(reason), cpu: Default::default() });
    }
    Err(Fault(format!("starting {}: {error}", program.display())))
}

#[cfg(unix)]
fn blames_the_file(error: &io::Error) -> bool {
    use libc::{E2BIG, EAGAIN, EMFILE, ENFILE, ENOMEM, ETXTBSY};
    error.raw_os_error().is_some_and(|code| ![E2BIG, EAGAIN, EMFILE, ENFILE, ENOMEM, ETXTBSY].contains(&code))
}

#[cfg(windows)]
fn blames_the_file(error: &io::Error) -> bool {
    use windows_sys::Win32::Foundation::{ERROR_BAD_EXE_FORMAT, ERROR_EXE_MACHINE_TYPE_MISMATCH};
    let codes = [ERROR_BAD_EXE_FORMAT, ERROR_EXE_MACHINE_TYPE_MISMATCH];
    error.kind() == io::ErrorKind::NotFound
        || error.raw_os_error().is_some_and(|code| codes.contains(&(code as _)))
}

/// Retries through two passing troubles. Another run may be hogging the machine's processes. And an
/// executable stays open for writing if the grader started a supervisor, which briefly copies its
/// descriptors, while another thread was staging.
pub fn retry_while_busy<T, E>(
    mut start: impl FnMut() -> Result<T, E>,
    cause: impl Fn(&E) -> &io::Error,
) -> Result<T, E> {
    use io::ErrorKind::{ExecutableFileBusy, WouldBlock};
    for _ in 0..200 {
        match start() {
            Err(error) if matches!(cause(&error).kind(), ExecutableFileBusy | WouldBlock) => {
                std::thread::sleep(super::backstop::TICK);
            }
            result => return result,
        }
    }
    start()
}

#[cfg(unix)]
fn unbuffered(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
fn unbuffered(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}
