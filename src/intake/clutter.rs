//! What systems, editors and build tools leave among a student's work.

use std::collections::{HashMap, HashSet};

use super::names;
use super::tree::Member;

const SYSTEM_FILES: &[&str] = &["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"];
const TOOL_FOLDERS: &[&str] = &[
    ".git",
    ".hg",
    ".svn",
    ".idea",
    ".vscode",
    ".vs",
    ".history",
    ".cache",
    ".gradle",
    ".tox",
    ".venv",
    ".mypy_cache",
    ".pytest_cache",
    ".ruff_cache",
    ".ipynb_checkpoints",
    "__pycache__",
    "site-packages",
    "node_modules",
    "CMakeFiles",
];
/// Files by which Python, conda, Cargo and Meson mark a folder as theirs.
const TOOL_MARKERS: &[&str] =
    &["pyvenv.cfg", "conda-meta/history", "CACHEDIR.TAG", ".rustc_info.json", "meson-info/meson-info.json"];
/// Usually build output, but a student may keep source in one.
const OUTPUT_FOLDERS: &[&str] = &["build", "target", "dist", "out", "obj", "debug", "release", "x64"];
const OBJECT_FILES: &[&str] = &["o", "gch", "pch", "ipch", "ilk", "pyc"];

/// Whether an operating system made this file or folder.
pub fn is_system_file(name: &str) -> bool {
    name.starts_with("._") || SYSTEM_FILES.iter().any(|known| known.eq_ignore_ascii_case(name))
}

pub fn is_object_file(path: &str) -> bool {
    names::has_extension(path, OBJECT_FILES)
}

/// Whether a tool made this folder. `holds` says whether a path exists inside it.
pub fn is_tool_folder(name: &str, holds: impl Fn(&str) -> bool) -> bool {
    is_system_file(name)
        || TOOL_FOLDERS.contains(&name)
        || name.starts_with("cmake-build-")
        || name.ends_with(".dSYM")
        || (name != "src" && TOOL_MARKERS.iter().any(|marker| holds(marker)))
        || (is_output_folder(name) && holds("CMakeCache.txt") && !holds("CMakeLists.txt"))
}

fn is_output_folder(name: &str) -> bool {
    OUTPUT_FOLDERS.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// Drops the clutter from a list of members, without reading any of them.
pub fn remove(members: &mut Vec<Member>) {
    let paths: HashSet<String> = members.iter().map(|member| member.path.clone()).collect();
    let mut tool_folders: HashMap<String, bool> = HashMap::new();
    members.retain(|member| {
        let name = names::split(&member.path).1;
        let mut folders = member.path.match_indices('/').map(|(end, _)| &member.path[..end]);
        let in_tool_folder = folders.any(|folder| {
            *tool_folders.entry(folder.to_owned()).or_insert_with(|| {
                // A marker in the folder that wraps everything cannot make everything clutter.
                let is_wrapper = || paths.iter().all(|path| path.starts_with(folder));
                let holds = |marker: &str| paths.contains(&names::join(folder, marker)) && !is_wrapper();
                is_tool_folder(names::split(folder).1, holds)
            })
        });
        !(in_tool_folder || name == ".git" || is_system_file(name) || is_object_file(name))
    });

    let is_output = |member: &Member| names::split(&member.path).0.split('/').any(is_output_folder);
    if members.iter().any(|member| names::is_program(&member.path) && !is_output(member)) {
        members.retain(|member| {
            !is_output(member) || names::is_program(&member.path) || names::is_header(&member.path)
        });
    }
}
