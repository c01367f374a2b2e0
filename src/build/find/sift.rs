//! Sets aside what is not the student's work, before the search begins.

use super::{Author, Wanted, list, names};
use crate::build::executable::is_program;
use crate::build::kind::Kind;
use crate::files::File;
use crate::results::Finding;

/// The files to search, and what was done to arrive at them.
pub fn sift(wanted: &Wanted, files: &[File]) -> (Vec<File>, Vec<Finding>) {
    let mut files: Vec<File> =
        files.iter().filter(|file| !names::is_generated(&file.path)).cloned().collect();
    let mut findings = Vec::new();
    if wanted.author == Author::Student {
        findings.extend(set_aside_samples(wanted, &mut files));
    }
    // With `sources`, each name is matched to its variations later.
    if wanted.names.is_empty() && files.iter().all(|file| Kind::of(file).language().is_none()) {
        findings.extend(files.iter_mut().filter_map(drop_txt));
    }
    (files, findings)
}

/// Whether the file's own name marks it as the instructor's solver.
pub fn is_named_as_sample(file: &File) -> bool {
    names::is_sample_solution(file.name())
        || (file.name().to_lowercase().contains("sample")
            && Kind::of(file) == Kind::Other
            && is_program(file))
}

fn set_aside_samples(wanted: &Wanted, files: &mut Vec<File>) -> Option<Finding> {
    if let [only] = &files[..] {
        // Instructors grade their own solver this way, so it is not refused.
        let is_asked_for = wanted.names.iter().any(|name| names::is_variation(only.name(), name));
        let message = format!("{} is named like the instructor's solver.", list([&only.path]));
        return (is_named_as_sample(only) && !is_asked_for)
            .then(|| Finding::note("program-chosen", message).for_review());
    }
    let wrapper = files.iter().map(File::folder).reduce(names::common_folder)?.to_owned();
    let in_sample_folder = |file: &mut File| {
        names::parts(file.folder()).skip(names::parts(&wrapper).count()).any(names::is_sample_solution)
    };
    let samples: Vec<String> = files.extract_if(.., in_sample_folder).map(|file| file.path).collect();
    let message =
        format!("In a folder named like the instructor's solver, and left out: {}.", list(&samples));
    (!samples.is_empty()).then(|| Finding::note("left-out", message))
}

/// Editors and upload forms turn `maze.cpp` into `maze.cpp.txt`.
fn drop_txt(file: &mut File) -> Option<Finding> {
    let proper = names::stem(&file.path).to_owned();
    if !file.path.to_lowercase().ends_with(".txt") || Kind::of_name(names::last_part(&proper)) == Kind::Other
    {
        return None;
    }
    let message = format!("{} was graded as {}.", list([&file.path]), list([names::last_part(&proper)]));
    file.path = proper;
    Some(Finding::note("renamed", message))
}
