//! Digests the source, so that two builds with one version number never share cache entries.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let mut hasher = blake3::Hasher::new();
    for entry in walkdir::WalkDir::new("src").sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            hasher.update(blake3::hash(&std::fs::read(entry.path())?).as_bytes());
        }
    }
    println!("cargo::rustc-env=MAZEGRADE_SOURCE_DIGEST={}", &hasher.finalize().to_hex()[..16]);
    // The other folders are built into the binary as templates.
    for folder in ["src", "cases", "reference-outputs", "provided", "grade.toml"] {
        if std::path::Path::new(folder).exists() {
            println!("cargo::rerun-if-changed={folder}");
        }
    }
    Ok(())
}
