//! Printing. Styles are stripped for pipes and under `NO_COLOR`.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Context;

use super::Exit;
use crate::config::document::Mistake;
use crate::fault::Fault;
use crate::report::terminal::style::{BAD, NOTICE, paint};
use crate::text;

/// Prints a report for people on stdout.
pub fn report(text: impl AsRef<str>) -> anyhow::Result<()> {
    finish(anstream::stdout().write_all(inert(text.as_ref()).as_bytes()))
}

/// Prints bytes for another program on stdout, exactly as they are.
pub fn data(bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
    let mut stdout = io::stdout();
    finish(stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()))
}

/// Prints a report for people on stderr, for when stdout carries data.
pub fn aside(text: impl AsRef<str>) {
    let _ = anstream::stderr().write_all(inert(text.as_ref()).as_bytes());
}

pub fn note(message: impl Display) {
    aside(format!("{} {}\n", paint(NOTICE.bold(), "note:"), text::visible(message.to_string())));
}

pub fn report_error(error: &anyhow::Error) -> Exit {
    let message = text::visible_lines(format!("{error:#}"));
    let is_laid_out = error.chain().next().is_some_and(|outermost| outermost.is::<Mistake>());
    let message = message.strip_prefix("error: ").filter(|_| is_laid_out).unwrap_or(&message);
    aside(format!("{} {message}\n", paint(BAD.bold(), "error:")));
    if error.is::<Fault>() { Exit::Withheld } else { Exit::BadUsage }
}

/// CI runners obey `##[command]` and `##vso[command]` anywhere in a line, whoever wrote them.
fn inert(text: &str) -> String {
    text.replace("##[", "##\\[").replace("##vso[", "##vso\\[").replace("##teamcity[", "##teamcity\\[")
}

/// A reader that has seen enough, such as `head`, is no error.
fn finish(written: io::Result<()>) -> anyhow::Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.context("cannot write to stdout"),
    }
}
