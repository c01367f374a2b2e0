//! What the grader and a supervisor say to each other.
//!
//! A frame is two lengths, a small encoded message and a raw payload. Payloads are streamed, which
//! keeps the supervisor small: the kernel counts its peak size against every program it starts.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Ending, Limits, Purpose};

/// The size of a pipe's buffer, and of ours.
pub const CHUNK: usize = 64 << 10;

/// The first message to a supervisor.
#[derive(Debug, Serialize, Deserialize)]
pub struct Setup {
    pub workspace: OsString,
    pub scratch: OsString,
    pub mode: Mode,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Mode {
    Portable,
    #[cfg(target_os = "linux")]
    Landlock {
        abi: i32,
        private: Vec<OsString>,
    },
    #[cfg(target_os = "linux")]
    SpareUid {
        uid: u32,
        open_folders: Vec<OsString>,
    },
}

/// One run. Its payload is the program's input.
#[derive(Debug, Serialize, Deserialize)]
pub struct Request {
    pub program: OsString,
    pub args: Vec<OsString>,
    pub env: Vec<(OsString, OsString)>,
    pub readable: Vec<OsString>,
    /// Files in the scratch folder that are held to the output limit.
    pub outputs: Vec<String>,
    pub purpose: Purpose,
    pub limits: Limits,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    /// The run's process group, for the grader to kill should the supervisor die.
    Started(u32),
    /// Its payload is the next piece of stdout.
    Stdout,
    /// Its payload is what was kept of stderr.
    Finished(Finish),
    Fault(String),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Finish {
    pub ending: Ending,
    pub cpu: Duration,
}

pub fn send(to: &mut impl Write, message: &impl Serialize, payload: &[u8]) -> io::Result<()> {
    let message = postcard::to_stdvec(message).map_err(io::Error::other)?;
    to.write_all(&(message.len() as u64).to_le_bytes())?;
    to.write_all(&(payload.len() as u64).to_le_bytes())?;
    to.write_all(&message)?;
    to.write_all(payload)
}

/// The next message and the length of its payload, which the caller must then consume.
pub fn receive<T: DeserializeOwned>(from: &mut impl Read) -> io::Result<(T, u64)> {
    let mut lengths = [[0; 8]; 2];
    from.read_exact(lengths.as_flattened_mut())?;
    let [message_length, payload_length] = lengths.map(u64::from_le_bytes);
    let mut message = Vec::with_capacity(CHUNK.min(message_length as usize));
    read_payload(from, message_length, &mut message)?;
    Ok((postcard::from_bytes(&message).map_err(io::Error::other)?, payload_length))
}

pub fn read_payload(from: &mut impl Read, length: u64, onto: &mut Vec<u8>) -> io::Result<()> {
    if from.take(length).read_to_end(onto)? as u64 == length {
        Ok(())
    } else {
        Err(io::ErrorKind::UnexpectedEof.into())
    }
}
