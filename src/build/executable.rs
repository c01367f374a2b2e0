//! Programs that arrive already built. They are recognised by content: archives lose file modes.

use std::env::consts;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use object::{Architecture, BinaryFormat, FileKind, Object, ObjectKind};

use super::Recipe;
use super::kind::is_script;
use super::program::{Product, Start};
use super::step::Stop;
use super::toolchain::Toolchain;
use crate::exec::SYSTEM_PATH;
use crate::fault::Fault;
use crate::files::File;
use crate::text;

pub fn is_program(file: &File) -> bool {
    is_script(file) || is_binary(file)
}

pub fn is_binary(file: &File) -> bool {
    target(file).is_some()
}

/// The system and processor that a binary is for. A universal binary names no processor.
fn target(file: &File) -> Option<(BinaryFormat, Option<Architecture>)> {
    let bytes = &*file.bytes;
    if let Ok(FileKind::MachOFat32 | FileKind::MachOFat64) = FileKind::parse(bytes) {
        // Java classes open with the same four bytes, then a version far above any count of parts.
        return (bytes[4..8] < [0, 0, 0, 20][..]).then_some((BinaryFormat::MachO, None));
    }
    let binary = object::File::parse(bytes).ok()?;
    let runs = match binary.kind() {
        ObjectKind::Executable => true,
        // A position-independent ELF program has the type of a library.
        ObjectKind::Dynamic => {
            binary.format() == BinaryFormat::Elf
                && binary.entry() != 0
                && !file.name().split('.').skip(1).any(|part| part == "so")
        }
        _ => false,
    };
    runs.then(|| (binary.format(), Some(binary.architecture())))
}

/// What a binary was built for, if this machine cannot run it.
pub fn foreign_target(file: &File) -> Option<String> {
    let (format, architecture) = target(file)?;
    let (system, system_name) = match format {
        BinaryFormat::MachO => ("macos", "macOS"),
        BinaryFormat::Pe => ("windows", "Windows"),
        _ => ("linux", "Linux"),
    };
    if system != consts::OS {
        return Some(system_name.into());
    }
    // macOS and Windows translate programs for other processors.
    let processor = format!("{:?}", architecture?).to_lowercase();
    let runs = system != "linux"
        || processor == consts::ARCH
        || (processor == "i386" && consts::ARCH.starts_with("x86"));
    (!runs).then(|| format!("Linux on {processor}"))
}

/// What a script's `#!` line starts. The student chose it, so it only goes into the key and the report:
/// nothing is opened to the sandbox for it.
pub fn interpreter(file: &File) -> Result<Option<Toolchain>, Fault> {
    let Some(line) =
        file.bytes.lines().next().and_then(|line| line.strip_prefix(b"#!")).filter(|_| cfg!(unix))
    else {
        return Ok(None);
    };
    let line = line.to_str_lossy();
    let mut words = line.split_whitespace();
    let first = words.next().unwrap_or_default();
    let (name, places) = match words.find(|word| !word.starts_with('-') && !word.contains('=')) {
        Some(name) if first.ends_with("/env") => {
            (name, SYSTEM_PATH.split(':').map(|folder| Path::new(folder).join(name)).collect())
        }
        _ => (first, vec![PathBuf::from(first)]),
    };
    let found = places.iter().filter(|place| place.is_absolute()).find_map(|place| place.canonicalize().ok());
    let name = text::snippet(name, 80);
    let missing = || {
        Fault(format!(
            "{} needs `{name}`, which is not among the system's programs; install it, or set `run`",
            file.name()
        ))
    };
    Ok(Some(Toolchain::at(found.ok_or_else(missing)?, name, Vec::new())))
}

pub fn build(recipe: &Recipe) -> Result<Product, Stop> {
    let program = recipe.entry();
    if let Some(target) = foreign_target(program) {
        return Err(Stop::rejected(format!(
            "{} was built for {target} and cannot run on this machine ({} on {}); hand in the source code instead",
            program.name(),
            consts::OS,
            consts::ARCH
        )));
    }
    let files = recipe.files().map(|file| File { executable: is_program(file), ..file.clone() }).collect();
    Ok(Product { files, start: Start::Binary(program.path.clone()), log: String::new() })
}
