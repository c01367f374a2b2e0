//! Archives and solvers for the `echo` assignment, which is worth 2 points.

use std::io::{Cursor, Write};

use mazegrade::intake::{self, Class, Contents};
use zip::write::SimpleFileOptions;

use crate::common::Course;

pub const RIGHT: &[u8] = b"print(input())\n";
pub const HALF: &[u8] = b"print('one')\n";
pub const WRONG: &[u8] = b"print('no')\n";

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// A name with ` -> ` in it is a link.
pub fn tar(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        let (name, target) = name.split_once(" -> ").unwrap_or((name, ""));
        // Written raw, since the library refuses to make names that lead outside.
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        if !target.is_empty() {
            header.set_entry_type(tar::EntryType::Symlink);
            header.set_link_name(target).unwrap();
        }
        header.set_size(bytes.len() as u64);
        header.set_mode(0o644);
        header.set_cksum();
        builder.append(&header, *bytes).unwrap();
    }
    builder.into_inner().unwrap()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn class(course: &Course, path: &str) -> Class {
    intake::discover(&course.path(path), &[]).unwrap()
}

pub fn ids(class: &Class) -> Vec<&str> {
    class.entries.iter().map(|entry| entry.id.as_str()).collect()
}

/// Loads a submission folder that holds these files.
pub fn load(files: &[(&str, &[u8])]) -> Result<Contents, String> {
    let course = Course::empty();
    for (name, bytes) in files {
        course.write(name, bytes);
    }
    intake::single(&course.path(""), &[]).unwrap().load().map_err(|fault| fault.0)
}

pub fn paths(contents: &Contents) -> Vec<&str> {
    contents.files.iter().map(|file| file.path.as_str()).collect()
}

pub fn kinds(contents: &Contents) -> Vec<&str> {
    contents.findings.iter().map(|finding| finding.kind.as_str()).collect()
}

/// Runs `mazegrade`, checks its exit code, and returns stdout and stderr.
pub fn run(course: &Course, args: &[&str], code: i32) -> (String, String) {
    let output = course.mazegrade(args).assert().code(code).get_output().clone();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

/// Grades `path`. The sandbox has tests of its own.
pub fn grade(course: &Course, path: &str, code: i32) -> (String, String) {
    run(course, &["grade", "--no-sandbox", path], code)
}

#[track_caller]
pub fn assert_holds(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}
