//! Turns what a sanitized program printed into findings, with no addresses or process ids.

use std::collections::BTreeMap;

use super::trace::Trace;
use super::{CRASH, ERROR, LEAK, address, between, undefined};
use crate::build::Source;
use crate::results::{Category, Finding, Location};
use crate::text;

const ADDRESS: &str = "ERROR: AddressSanitizer: ";
const UNDEFINED: &str = ": runtime error: ";
const LEAKED: &str = "irect leak of ";

/// One finding for each problem that the sanitizers reported on `stderr`.
pub fn explain(stderr: &[u8], sources: &[Source]) -> Vec<Finding> {
    let stderr = String::from_utf8_lossy(stderr);
    let lines: Vec<&str> = stderr.lines().collect();
    let is_headline = |line: &str| [ADDRESS, UNDEFINED, LEAKED].iter().any(|mark| line.contains(mark));
    let whole = Trace { lines: &lines, sources };
    let mut findings: Vec<Finding> = Vec::new();
    let mut leaks = Vec::new();
    for lines in lines.chunk_by(|_, next| !is_headline(next)) {
        let trace = Trace { lines, sources };
        let finding = if let Some((_, headline)) = lines[0].split_once(ADDRESS) {
            // UBSan carries on after it reports a bad pointer, and the signal that follows is no news.
            let is_signal = ["SEGV", "FPE", "ILL", "BUS"].iter().any(|name| headline.starts_with(name));
            if is_signal && findings.last().is_some_and(|last| undefined::is_fatal(&last.message)) {
                continue;
            }
            asan_finding(headline, trace, whole)
        } else if let Some((place, complaint)) = lines[0].split_once(UNDEFINED) {
            // A program may print these words itself, but not after a file and line.
            if !place.ends_with(|last: char| last.is_ascii_digit()) {
                continue;
            }
            let location = trace.own_frames().next().or_else(|| trace.locate(place));
            blame(ERROR, undefined::describe(complaint) + &caller(trace), location)
        } else {
            leaks.push(trace);
            continue;
        };
        let repeats = |other: &Finding| {
            other.message == finding.message
                // A bad pointer is reported again by each function that it is handed to.
                || (undefined::is_fatal(&other.message) && undefined::is_fatal(&finding.message))
                || (other.kind == finding.kind && other.location == finding.location)
        };
        if !findings.iter().any(repeats) {
            findings.push(finding);
        }
    }
    findings.extend(leak_findings(&leaks));
    findings
}

/// Only what is traced to one of the student's own lines can cost points.
fn blame(kind: &str, message: String, location: Option<Location>) -> Finding {
    let category = if location.is_some() { Category::Rule } else { Category::Diagnosis };
    Finding { location, ..Finding::new(category, kind, message) }
}

/// A sound method fails when it is misused, as `pop` does on an empty stack, so its caller is named too.
fn caller(trace: Trace) -> String {
    let mut frames = trace.own_frames();
    let caller = frames.next().and_then(|here| frames.find(|frame| frame.file != here.file));
    caller.map(|caller| format!(" This code was called from {caller}.")).unwrap_or_default()
}

fn asan_finding(headline: &str, trace: Trace, whole: Trace) -> Finding {
    let here = trace.own_frames().next();
    let diagnosis =
        |kind, message| Finding { category: Category::Diagnosis, ..blame(kind, message, here.clone()) };
    if headline.starts_with("ABRT") {
        diagnosis(CRASH, describe_abort(whole) + &caller(trace))
    } else if headline.starts_with("stack-overflow") {
        stack_overflow(trace)
    } else if [
        "requested allocation size",
        "allocator is out of memory",
        "out of memory",
        "calloc parameters",
    ]
    .iter()
    .any(|start| headline.starts_with(start))
    {
        // Without sanitizers this is an exception or a null pointer, which a program may rightly handle.
        let message = "The program asks for more memory than there is; is the size negative, or never set?";
        diagnosis(CRASH, message.into())
    } else {
        // The instructor's driver may be what touches a block that the student's code got wrong.
        let location = here.or_else(|| trace.site("freed by")).or_else(|| trace.site("allocated by"));
        blame(ERROR, address::describe(headline, trace), location)
    }
}

fn describe_abort(whole: Trace) -> String {
    let last = |start, end| whole.lines.iter().rev().find_map(|line| between(line, start, end));
    let assertion = last("Assertion `", "' failed").or_else(|| last("Assertion failed: (", "), function"));
    let exception =
        last("after throwing an instance of '", "'").or_else(|| last("uncaught exception of type ", ": "));
    if let Some(condition) = assertion {
        format!("The program stops because the assertion `{}` is false.", text::snippet(condition, 120))
    } else if let Some(name) = exception {
        let what = whole
            .line_with("  what():")
            .and_then(|line| line.split_once("what():"))
            .map(|(_, what)| what.trim());
        let what = what.filter(|what| *what != name).map(|what| format!(" ({})", text::snippet(what, 120)));
        format!(
            "The program throws {}{}, and nothing catches it.",
            text::snippet(name, 80),
            what.unwrap_or_default()
        )
    } else {
        "The program aborts.".into()
    }
}

/// Where the stack runs out is chance, so this blames the line that fills it.
fn stack_overflow(trace: Trace) -> Finding {
    let mut counts: BTreeMap<Location, usize> = BTreeMap::new();
    trace.own_frames().for_each(|frame| *counts.entry(frame).or_default() += 1);
    let most = counts.values().copied().max().unwrap_or(0);
    let (message, location) = if most > 3 {
        let repeated = counts.into_iter().filter(|(_, count)| count * 2 > most).map(|(frame, _)| frame);
        (
            "The program runs out of stack, because this call recurses without end or too deeply.",
            repeated.min(),
        )
    } else {
        ("The program runs out of stack; is a local array too large?", trace.own_frames().next())
    };
    blame(ERROR, message.into(), location)
}

fn leak_findings(leaks: &[Trace]) -> Vec<Finding> {
    // An indirect leak hangs off a direct one, except in a ring such as a doubly linked list.
    let has_direct = leaks.iter().any(|leak| leak.lines[0].starts_with("Direct"));
    let mut totals: BTreeMap<Option<Location>, (usize, usize)> = BTreeMap::new();
    for leak in leaks.iter().filter(|leak| !has_direct || leak.lines[0].starts_with("Direct")) {
        let number = |start, end| between(leak.lines[0], start, end)?.parse::<usize>().ok();
        if let (Some(bytes), Some(blocks)) = (number(LEAKED, " byte(s)"), number(" in ", " object(s)")) {
            let total = totals.entry(leak.own_frames().next()).or_default();
            *total = (total.0.saturating_add(bytes), total.1.saturating_add(blocks));
        }
    }
    let finding = |(location, (bytes, blocks)): (Option<Location>, _)| {
        let place =
            if location.is_some() { "allocated here" } else { "allocated outside the submitted files" };
        let blocks = if blocks == 1 { String::new() } else { format!(" in {blocks} blocks") };
        blame(
            LEAK,
            format!("The program never frees the {}{blocks} {place}.", text::count(bytes, "byte")),
            location,
        )
    };
    totals.into_iter().map(finding).collect()
}
