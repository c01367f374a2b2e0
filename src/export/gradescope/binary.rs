//! Makes sure that a mazegrade binary will start on Gradescope's image, Ubuntu 22.04 for x86-64.

use std::path::Path;

use anyhow::{Context, bail};
use object::read::elf::{ElfFile64, ProgramHeader};
use object::{Architecture, Endianness, Object};

use crate::text;

const NEWEST_GLIBC: (u32, u32) = (2, 35);
const LOADER: &[u8] = b"/lib64/ld-linux-x86-64.so.2";
/// The libraries that every Ubuntu image has.
const LIBRARIES: [&str; 8] = [
    "ld-linux-x86-64.so.2",
    "libc.so.6",
    "libdl.so.2",
    "libgcc_s.so.1",
    "libm.so.6",
    "libpthread.so.0",
    "librt.so.1",
    "libutil.so.1",
];
/// Every binary of this version holds these bytes, because it holds this constant.
const SIGNATURE: &str = concat!("mazegrade ", env!("CARGO_PKG_VERSION"), " for Gradescope");

const REMEDY: &str = "\
Build a static one on x86-64 Linux, in mazegrade's source folder:
  cargo rustc --release --locked --bin mazegrade -- -C target-feature=+crt-static
Then export with --binary target/release/mazegrade";

/// This version of mazegrade, fit for the image.
pub struct Binary(Vec<u8>);

impl Binary {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let shown = text::path(path);
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {shown}"))?;
        let obstacle = obstacle(&bytes).unwrap_or_else(|_| Some("is not a 64-bit Linux program".into()));
        if let Some(obstacle) = obstacle {
            bail!("Gradescope runs Ubuntu 22.04 on x86-64, but {shown} {obstacle}.\n{REMEDY}");
        }
        // Another version might not understand the exported settings, or might grade differently.
        if memchr::memmem::find(&bytes, SIGNATURE.as_bytes()).is_none() {
            bail!("{shown} is not mazegrade {}.\n{REMEDY}", env!("CARGO_PKG_VERSION"));
        }
        Ok(Self(bytes))
    }

    pub(super) fn into_bytes(self) -> Vec<u8> {
        self.0
    }
}

/// Why the program would not start, as the end of a sentence.
fn obstacle(bytes: &[u8]) -> object::Result<Option<String>> {
    let elf = ElfFile64::<Endianness>::parse(bytes)?;
    if elf.architecture() != Architecture::X86_64 {
        return Ok(Some(format!("is for another processor ({:?})", elf.architecture())));
    }
    let endian = elf.endian();
    for header in elf.elf_program_headers() {
        if let Some(loader) = header.interpreter(endian, bytes)?.filter(|loader| *loader != LOADER) {
            return Ok(Some(format!("needs the loader {}", text::visible(loader))));
        }
    }
    for library in elf.import_libraries()? {
        let name = text::visible(library?.name());
        if !LIBRARIES.contains(&name.as_str()) {
            return Ok(Some(format!("needs the library {name}")));
        }
    }
    let sections = elf.elf_section_table();
    let Some((needs, link)) = sections.gnu_verneed(endian, bytes)? else { return Ok(None) };
    let names = sections.strings(endian, bytes, link)?;
    for need in needs {
        for version in need?.1 {
            let name = text::visible(version?.name(endian, names)?);
            if name.strip_prefix("GLIBC_").is_some_and(|version| !is_in_image(version)) {
                let (major, minor) = NEWEST_GLIBC;
                return Ok(Some(format!("needs {name}, and that system has glibc {major}.{minor}")));
            }
        }
    }
    Ok(None)
}

/// Versions that are no number, such as `ABI_DT_RELR`, all came later.
fn is_in_image(version: &str) -> bool {
    let mut numbers = version.split('.').map(|number| number.parse::<u32>().ok());
    numbers.next().flatten().zip(numbers.next().flatten()).is_some_and(|version| version <= NEWEST_GLIBC)
}
