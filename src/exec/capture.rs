//! Bounded capture of a program's output.

use std::collections::VecDeque;
use std::io::{self, BufWriter, Write};

use super::wire::{self, Finish, Reply};
use crate::fault::Fault;

/// How much is kept from each end of stderr.
const STDERR_END: usize = 32 << 10;

#[derive(Debug, Clone, Copy)]
pub enum Stream {
    Stdout,
    Stderr,
}

/// Passes stdout on to the grader, and keeps the two ends of stderr.
pub struct Capture<'a> {
    grader: &'a mut BufWriter<std::fs::File>,
    limit: u64,
    totals: [u64; 2],
    stderr_head: Vec<u8>,
    stderr_tail: VecDeque<u8>,
}

impl<'a> Capture<'a> {
    pub fn new(grader: &'a mut BufWriter<std::fs::File>, limit: u64) -> Self {
        Self { grader, limit, totals: [0; 2], stderr_head: Vec::new(), stderr_tail: VecDeque::new() }
    }

    pub fn announce(&mut self, group: u32) -> io::Result<()> {
        wire::send(self.grader, &Reply::Started(group), &[])?;
        self.grader.flush()
    }

    pub fn push(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        let total = &mut self.totals[stream as usize];
        let room = self.limit.saturating_sub(*total);
        *total += bytes.len() as u64;
        let bytes = &bytes[..room.min(bytes.len() as u64) as usize];
        match stream {
            Stream::Stdout => wire::send(self.grader, &Reply::Stdout, bytes),
            Stream::Stderr => {
                let (head, tail) = bytes.split_at(bytes.len().min(STDERR_END - self.stderr_head.len()));
                self.stderr_head.extend(head);
                self.stderr_tail.extend(tail);
                self.stderr_tail.drain(..self.stderr_tail.len().saturating_sub(STDERR_END));
                Ok(())
            }
        }
    }

    pub fn overflowed(&self) -> bool {
        self.totals.iter().any(|total| *total > self.limit)
    }

    pub fn finish(mut self, result: Result<Finish, Fault>) -> io::Result<()> {
        self.stderr_head.extend(&self.stderr_tail);
        let reply = result.map_or_else(|fault| Reply::Fault(fault.0), Reply::Finished);
        wire::send(self.grader, &reply, &self.stderr_head)?;
        self.grader.flush()
    }
}
