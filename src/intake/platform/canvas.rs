//! Canvas: `NAME[_LATE]_USER_ATTACHMENT_FILE`, or `[LATE_]anon_TOKEN_ATTACHMENT_FILE`.

use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::Download;
use crate::intake::entry::Entry;
use crate::intake::tree::Item;
use crate::results::{Finding, Platform, Student};
use crate::text;

/// The suffix that Canvas gives a file whose name the student has used before.
static CLASH_SUFFIX: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"-(?:\d+|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(\.tar\.gz|\.[^.]+)$")
        .expect("valid pattern")
});

#[derive(Debug, PartialEq)]
struct Upload {
    name: String,
    /// `None` under anonymous grading, where the name is `anon_TOKEN`.
    user: Option<u64>,
    late: bool,
    /// The attachment's id and name. Typed text and links have none.
    file: Option<(u64, String)>,
}

pub fn read(items: &[Item]) -> Download {
    let mut download = Download::default();
    let mut students: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (item, upload) in items.iter().filter_map(|item| Some((item, parse(&item.name)?))) {
        download.claimed.insert(item.name.clone());
        students.entry((upload.name.clone(), upload.user)).or_default().push((item, upload));
    }
    // In `ada_2026_11_15.py` and `hw_1_2_ada.py` the numbers repeat as Canvas's ids never do.
    let users: Vec<u64> = students.keys().filter_map(|(_, user)| *user).collect();
    let shared_users = users.len() > 1 && 2 * users.iter().collect::<HashSet<_>>().len() <= users.len();
    let mut attachments = HashSet::new();
    let mut ids =
        students.values().flatten().filter_map(|(_, upload)| Some((upload.user?, upload.file.as_ref()?.0)));
    if shared_users || ids.any(|(user, id)| user.min(id) < 100 && !attachments.insert((user, id))) {
        return Download::default();
    }
    download.entries =
        students.into_iter().map(|((name, user), uploads)| entry(name, user, &uploads)).collect();
    download
}

fn entry(name: String, user: Option<u64>, uploads: &[(&Item, Upload)]) -> Entry {
    let mut files: Vec<(u64, &str, &Item)> = uploads
        .iter()
        .filter_map(|(item, upload)| upload.file.as_ref().map(|(id, file)| (*id, file.as_str(), *item)))
        .collect();
    files.sort_by_key(|(id, ..)| *id);

    // `maze-1.cpp` replaces an older `maze.cpp`. Alone it may be the real name, which only the build can tell.
    let mut parts: BTreeMap<String, Item> = BTreeMap::new();
    let mut findings = Vec::new();
    for (_, file, item) in files {
        let original = CLASH_SUFFIX.replace(file, "$1");
        let file_name = if parts.contains_key(&*original) { &*original } else { file };
        if parts.insert(file_name.into(), item.renamed(file_name)).is_some() {
            let message = format!("The later upload {file} was graded in place of the earlier {file_name}.");
            findings.push(Finding::note("attempt", text::visible(message)).for_review());
        }
    }

    let id = user.map_or(name.clone(), |user| format!("{name}_{user}"));
    let student = Student { platform_id: user.map(|user| user.to_string()), ..Student::named(name) };
    let mut entry =
        Entry { findings, ..super::entry(Platform::Canvas, &id, student, parts.into_values().collect()) };
    entry.handin.marked_late = uploads.iter().any(|(_, upload)| upload.late);
    entry
}

fn parse(name: &str) -> Option<Upload> {
    let words: Vec<&str> = name.split('_').collect();
    let is_late = |word: &str| matches!(word, "LATE" | "late");

    let late = is_late(words[0]);
    if let ["anon", token, rest @ ..] = &words[usize::from(late)..]
        && let Some(file) = parse_file(rest)
        && !(token.len() != 5 && number(token).is_some())
    {
        return Some(Upload { name: format!("anon_{token}"), user: None, late, file });
    }

    let splits = (1..words.len()).filter_map(|index| {
        let (user, file) = (number(words[index])?, parse_file(&words[index + 1..])?);
        let late = index > 1 && is_late(words[index - 1]);
        let name = words[..index - usize::from(late)].join("_");
        (!name.contains([' ', '.'])).then_some(Upload { name, user: Some(user), late, file })
    });
    // Short numbers before what could be the real ids belong to a name such as `team_1`.
    splits
        .min_by_key(|upload| upload.user < Some(100) || upload.file.as_ref().is_some_and(|(id, _)| *id < 100))
}

/// What follows the user: `None` if it is not Canvas's, `Some(None)` for typed text or a link.
fn parse_file(words: &[&str]) -> Option<Option<(u64, String)>> {
    match words {
        ["text.html" | "link.html"] => Some(None),
        [attachment, file @ ..] if !file.is_empty() => Some(Some((number(attachment)?, file.join("_")))),
        _ => None,
    }
}

fn number(word: &str) -> Option<u64> {
    word.parse().ok().filter(|_| word.starts_with(|first| matches!(first, '1'..='9')))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_and_underscores_in_names_do_not_shift_the_ids() {
        for (text, name, user, late, file) in [
            ("exampleada_4711_90001_2_maze_io.cpp", "exampleada", Some(4711), false, Some("2_maze_io.cpp")),
            ("exampleada_4711_90001_20260305_a.c", "exampleada", Some(4711), false, Some("20260305_a.c")),
            ("team_1_4711_90001_maze.cpp", "team_1", Some(4711), false, Some("maze.cpp")),
            ("team_2_3_4711_90001_maze.cpp", "team_2_3", Some(4711), false, Some("maze.cpp")),
            ("team_1_4711_link.html", "team_1", Some(4711), false, None),
            ("team_1_LATE_4711_90001_maze.cpp", "team_1", Some(4711), true, Some("maze.cpp")),
            ("exampleada_7_345_1_maze.cpp", "exampleada", Some(7), false, Some("1_maze.cpp")),
            ("exampleada_4711_90001_LATE_1_2_a.c", "exampleada", Some(4711), false, Some("LATE_1_2_a.c")),
            ("late_4711_90001_maze.cpp", "late", Some(4711), false, Some("maze.cpp")),
            ("LATE_anon_aB3xZ_90009_maze.cpp", "anon_aB3xZ", None, true, Some("maze.cpp")),
        ] {
            let upload = parse(text).unwrap();
            let found =
                (upload.name.as_str(), upload.user, upload.late, upload.file.as_ref().map(|file| &*file.1));
            assert_eq!(found, (name, user, late, file), "{text}");
        }
        assert_eq!(parse("ada_2026_03_05.py"), None);
    }
}
