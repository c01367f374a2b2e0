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
    // The other folders are built into the binary for `init`, and Cargo cannot see files added to them.
    for folder in ["src", "cases/dfs", "cases/bfs", "provided/dfs", "templates"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    Ok(())
}
