//! Generates classes in which no two submissions share a file.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use bstr::ByteSlice;

use crate::lab::{Lab, repository};
use crate::measure::measure;

pub const CLASS_SIZE: usize = 40;
const FILES: [&str; 4] = ["driver-proj1.cpp", "location-proj1.cpp", "maze-proj1.cpp", "stack-proj1.cpp"];

/// Students open their files in different ways, which decides how well headers can be shared.
const OPENINGS: [&str; 5] = [
    "",
    "",
    "#include <iostream>\n",
    "#include <iostream>\nusing namespace std;\n",
    "#include <iostream>\n#include <cstdlib>\n#include <string>\n",
];

/// The file, the right code and the faulty code.
const FAULTS: [(&str, &str, &str); 4] = [
    (
        "location-proj1.cpp",
        "case DOWN: neighbor.row++; break;\n        case LEFT: neighbor.col--;",
        "case DOWN: neighbor.col--; break;\n        case LEFT: neighbor.row++;",
    ),
    (
        "stack-proj1.cpp",
        "os << reversed.getTop()",
        "if (!(reversed.getTop() == s.getTop())) os << reversed.getTop()",
    ),
    ("driver-proj1.cpp", "!path.isEmpty() && !maze", "!maze"),
    ("maze-proj1.cpp", "i < validLocationCount;", "i < validLocationCount - 1;"),
];

/// Correct four-file C++ submissions in the folder `class`.
pub fn sources(lab: &Lab, class: &str, count: usize) -> Result<Vec<PathBuf>> {
    lab.remove(class)?;
    for student in 0..count {
        for (position, file) in FILES.iter().enumerate() {
            let code = fs::read_to_string(repository("examples/class/dfs/correct-course-layout").join(file))?;
            let number = draw(lab, student * FILES.len() + position);
            let opening = OPENINGS[number as usize % OPENINGS.len()];
            lab.write(
                &format!("{class}/s{student:04}/{file}"),
                format!("{opening}{code}{}", own_function(number)),
            )?;
        }
    }
    Ok((0..count).map(|student| lab.path(&format!("{class}/s{student:04}"))).collect())
}

/// Gives every third submission one of several faults.
pub fn break_a_third(submissions: &[PathBuf]) -> Result<()> {
    for (submission, (file, right, wrong)) in submissions.iter().step_by(3).zip(FAULTS.iter().cycle()) {
        let code = fs::read_to_string(submission.join(file))?;
        let (before, after) =
            code.split_once(right).with_context(|| format!("{file} no longer has {right}"))?;
        fs::write(submission.join(file), format!("{before}{wrong}{after}"))?;
    }
    Ok(())
}

/// Changes the code of one file, as a student would between two checks.
pub fn edit(lab: &Lab, submission: &std::path::Path, edition: usize) -> Result<()> {
    let path = submission.join(FILES[0]);
    Ok(fs::write(&path, fs::read_to_string(&path)? + &own_function(draw(lab, usize::MAX - edition)))?)
}

/// Dynamically linked executables: one C++ submission, with another constant in each copy.
pub fn executables(lab: &Lab, class: &str, count: usize) -> Result<Vec<PathBuf>> {
    const MARK: u64 = 0x1122_3344_5566_7788;
    let model = sources(lab, "model", 1)?.remove(0);
    lab.write("model/mark.cpp", format!("unsigned long long mark() {{ return {MARK}ULL; }}\n"))?;
    let mut compile = lab.command("g++");
    compile.args(FILES.map(|file| model.join(file))).args(["model/mark.cpp", "-o", "model/solver", "-I"]);
    measure(compile.arg(repository("provided/dfs")))?.succeeded()?;

    let mut program = fs::read(lab.path("model/solver"))?;
    let permissions = fs::metadata(lab.path("model/solver"))?.permissions();
    // A processor that cannot hold the constant in one instruction gets it appended instead.
    let at = program.find(MARK.to_le_bytes()).unwrap_or(program.len());
    program.resize(program.len().max(at + 8), 0);
    lab.remove(class)?;
    let copy = |student: usize| {
        program[at..at + 8].copy_from_slice(&draw(lab, student).to_le_bytes());
        let name = format!("{class}/s{student:04}");
        lab.write(&name, &program)?;
        fs::set_permissions(lab.path(&name), permissions.clone())?;
        Ok(lab.path(&name))
    };
    (0..count).map(copy).collect()
}

fn own_function(number: u64) -> String {
    format!("\nint helper{number}(int value) {{ return value % {} + {}; }}\n", number % 997 + 2, number % 89)
}

pub fn draw(lab: &Lab, index: usize) -> u64 {
    let digest = blake3::hash(format!("{} {index}", lab.seed).as_bytes());
    digest.as_bytes()[..8].iter().fold(0, |number, byte| number << 8 | u64::from(*byte))
}
