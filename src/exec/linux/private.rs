//! The paths that no program may read, wherever they lie.

use std::env;
use std::path::{Path, PathBuf};

use crate::exec::{Settings, Unavailable};

/// Each of these can produce the right answers.
const SOLVERS: [&str; 3] = ["mazegrade", "maze-dfs", "maze-bfs"];

/// The caller's private paths, the user's home and our installed solvers, free of links.
pub fn paths(settings: &Settings) -> Vec<PathBuf> {
    let home = env::home_dir().filter(|home| home.parent().is_some() && home.exists());
    let binaries = [settings.supervisor.canonicalize().ok(), env::current_exe().ok()];
    let mut folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    folders.extend(binaries.iter().flatten().filter_map(|binary| binary.parent().map(Into::into)));
    folders.extend(home.as_ref().map(|home| home.join(".cargo/bin")));
    folders.extend(env::var_os("CARGO_HOME").map(|cargo| Path::new(&cargo).join("bin")));
    folders.extend(["/usr/local/bin", "/usr/local/cargo/bin", "/usr/bin"].map(Into::into));

    let named = settings.private.iter().chain(&home).chain([&settings.supervisor]);
    let mut paths: Vec<PathBuf> = named.filter_map(|path| resolve(path)).collect();
    paths.extend(folders.iter().flat_map(|folder| solvers_in(folder)));
    paths.sort();
    paths.dedup();
    paths
}

/// Whether programs need what is in `folder` to start at all.
pub fn holds_the_system(folder: &Path) -> bool {
    ["/bin", "/lib", "/usr/bin"]
        .iter()
        .any(|system| resolve(system.as_ref()).is_some_and(|system| system.starts_with(folder)))
}

/// The refusal for a private path that the rest of the machine needs too.
pub fn cannot_close(folder: &Path) -> Unavailable {
    Unavailable(format!(
        "{} is the course, submissions, results or home folder, but it is shared with the rest of the \
         system and cannot be closed to programs; give each of those a folder of its own",
        folder.display()
    ))
}

pub fn solvers_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let found = SOLVERS.map(|name| Some(folder.join(name)).filter(|path| path.is_file()));
    found.into_iter().filter_map(|path| path?.canonicalize().ok())
}

/// Like `canonicalize`, for a path whose last parts may not have been made yet.
fn resolve(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(Path::new(".").join(path)).ok()?;
    path.ancestors().find_map(|ancestor| {
        let mut resolved = ancestor.canonicalize().ok()?;
        resolved.extend(path.strip_prefix(ancestor).ok()?);
        Some(resolved)
    })
}
