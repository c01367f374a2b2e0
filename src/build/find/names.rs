//! What a path says about a file.

use unicode_normalization::UnicodeNormalization;

/// Words by which people mark a file or folder as not the real thing.
const LEFTOVER_WORDS: [&str; 19] = [
    "backup", "backups", "bak", "bkp", "bkup", "broken", "copy", "draft", "old", "orig", "sample", "scratch",
    "temp", "test", "tester", "testing", "tests", "tmp", "unused",
];

/// `path` as seen from `folder`. `None` if it is absolute or leads outside the submission.
pub fn join(folder: &str, path: &str) -> Option<String> {
    if path.starts_with('/') {
        return None;
    }
    let mut joined: Vec<&str> = parts(folder).collect();
    for part in parts(path) {
        match part {
            "." => {}
            ".." => drop(joined.pop()?),
            _ => joined.push(part),
        }
    }
    Some(joined.join("/"))
}

pub fn parts(path: &str) -> impl Iterator<Item = &str> {
    path.split('/').filter(|part| !part.is_empty())
}

pub fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

pub fn last_part(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// A path without its extension.
pub fn stem(path: &str) -> &str {
    path.rsplit_once('.').filter(|(_, extension)| !extension.contains('/')).map_or(path, |(stem, _)| stem)
}

/// `path` from inside `folder`, if it lies there.
pub fn inside<'p>(folder: &str, path: &'p str) -> Option<&'p str> {
    if folder.is_empty() { Some(path) } else { path.strip_prefix(folder)?.strip_prefix('/') }
}

/// The deepest folder that holds both.
pub fn common_folder<'p>(mut folder: &'p str, other: &str) -> &'p str {
    while folder != other && inside(folder, other).is_none() {
        folder = parent(folder);
    }
    folder
}

/// The way from `folder` to `path`.
pub fn relative(folder: &str, path: &str) -> String {
    let shared = parts(common_folder(folder, parent(path))).count();
    parts(folder).skip(shared).map(|_| "..").chain(parts(path).skip(shared)).collect::<Vec<_>>().join("/")
}

/// How far `path` is from `folder`. A backup is further than any file that is not one.
pub fn distance(folder: &str, path: &str) -> (usize, usize) {
    let way = relative(folder, path);
    (leftover_signs(parent(&way)), parts(&way).count())
}

/// Which copy of `proper` this is, by the number that a download or an LMS added: 0 for none.
/// Letter case, the encoding of accents and an added `.txt` make no difference.
pub fn copy_number(name: &str, proper: &str) -> Option<u32> {
    // Most pairs end here, before anything is allocated.
    if name
        .bytes()
        .zip(proper.bytes())
        .next()
        .is_some_and(|(a, b)| (a | b).is_ascii() && !a.eq_ignore_ascii_case(&b))
    {
        return None;
    }
    let (name, proper) = (fold(name), fold(proper));
    let name = name.strip_suffix(".txt").filter(|_| !proper.ends_with(".txt")).unwrap_or(&name);
    let added = name.strip_prefix(stem(&proper))?.strip_suffix(&proper[stem(&proper).len()..])?;
    match added {
        "" => Some(0),
        // Canvas gives up counting after a few copies.
        _ if added.strip_prefix('-').is_some_and(is_uuid) => Some(u32::MAX),
        _ if added.starts_with(['-', ' ', '(']) => added
            .split(['-', ' ', '(', ')'])
            .filter(|part| !part.is_empty())
            .map(|part| part.parse().ok())
            .collect::<Option<Vec<u32>>>()?
            .pop(),
        _ => None,
    }
}

pub fn is_variation(name: &str, proper: &str) -> bool {
    copy_number(name, proper).is_some()
}

fn is_uuid(text: &str) -> bool {
    text.split('-').map(str::len).eq([8, 4, 4, 4, 12])
        && text.chars().all(|digit| digit == '-' || digit.is_ascii_hexdigit())
}

fn fold(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { name.to_lowercase().nfc().collect() }
}

fn words(path: &str) -> impl Iterator<Item = String> {
    path.split(|character: char| !character.is_alphabetic()).map(str::to_lowercase)
}

pub fn leftover_signs(path: &str) -> usize {
    words(path).filter(|word| LEFTOVER_WORDS.contains(&word.as_str())).count()
}

/// Whether the name says that this is the instructor's solver.
pub fn is_sample_solution(name: &str) -> bool {
    let (whose, what) = (["sample", "instructor", "reference"], ["solution", "solver", "soln"]);
    let name = name.to_lowercase();
    // `sampleSolver` says so, but `solver_with_references` does not.
    let says_whose = |word: &str| whose.iter().any(|whose| word.ends_with(whose));
    let joined = |what: &&str| name.split_once(what).is_some_and(|(before, _)| says_whose(before));
    let is_marked = |word: String| says_whose(&word) || word == "instructors";
    what.iter().any(joined) || (what.iter().any(|what| name.contains(what)) && words(&name).any(is_marked))
}

/// Whether a tool wrote the file: an IDE's build folder, an editor's lock, installed packages.
pub fn is_generated(path: &str) -> bool {
    let is_tools = |folder: &str| {
        folder.starts_with("cmake-build-")
            || folder.ends_with(".dSYM")
            || [
                "CMakeFiles",
                "__pycache__",
                "site-packages",
                "node_modules",
                "venv",
                ".venv",
                ".vs",
                ".history",
                ".ipynb_checkpoints",
            ]
            .contains(&folder)
    };
    parts(parent(path)).any(is_tools)
        || ["/target/debug/", "/target/release/"].iter().any(|built| format!("/{path}").contains(built))
        || last_part(path).starts_with(".#")
        || path.ends_with('~')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resubmitted_or_downloaded_copy_is_recognised_with_its_number() {
        let numbers = ["MAZE.CPP", "maze-2.cpp", "maze (3).cpp", "maze(1)-4.cpp", "maze.cpp.txt"]
            .map(|name| copy_number(name, "maze.cpp"));
        assert_eq!(numbers, [0, 2, 3, 4, 0].map(Some));
        for other in ["maze2.cpp", "maze-io.cpp", "maze bkp.cpp", "maze-.cpp", "maze.h", "old/maze.cpp"] {
            assert_eq!(copy_number(other, "maze.cpp"), None, "{other}");
        }
    }

    #[test]
    fn the_instructors_solver_is_known_by_whole_words() {
        for name in ["SampleSolver.java", "solution_sample.c", "sample-dfs-solver", "Instructors Solution"] {
            assert!(is_sample_solution(name), "{name}");
        }
        for name in ["solver_with_references.py", "sample.cpp", "solution.cpp"] {
            assert!(!is_sample_solution(name), "{name}");
        }
    }

    proptest::proptest! {
        #[test]
        fn the_way_to_a_file_leads_to_it(folder in "([ab]{1,2}/){0,3}", path in "([ab]{1,2}/){0,3}f") {
            let folder = folder.trim_end_matches('/');
            proptest::prop_assert_eq!(join(folder, &relative(folder, &path)), Some(path));
        }
    }
}
