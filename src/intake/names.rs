//! What a file's name says about it.

use std::fmt::Write;

use unicode_normalization::UnicodeNormalization;

/// Goes beyond the built-in languages, since an instructor may bring a build command.
const PROGRAM: &[&str] = &[
    "c", "cc", "cpp", "cxx", "c++", "cp", "py", "java", "rs", "sh", "bash", "js", "mjs", "ts", "go", "hs",
    "ml", "rb", "pl", "php", "kt", "scala", "swift", "cs", "lua", "r", "jl", "rkt", "scm", "zig", "pas",
    "f90", "asm",
];
const HEADER: &[&str] = &["h", "hh", "hpp", "hxx", "h++", "tpp", "ipp", "inl", "inc"];
const DOCUMENT: &[&str] = &[
    "md", "txt", "pdf", "doc", "docx", "odt", "rtf", "pages", "html", "htm", "csv", "tsv", "xls", "xlsx",
    "ods", "json", "toml", "yml", "yaml", "log", "png", "jpg", "jpeg", "heic", "gif", "mp4", "mov", "pptx",
];
/// Longest first. Zip files with a purpose of their own (`.jar`, `.docx`) are not archives.
const ARCHIVE: &[&str] = &[
    ".tar.bz2", ".tar.zst", ".tar.gz", ".tar.xz", ".tbz2", ".zipx", ".zip", ".tar", ".tgz", ".tbz", ".txz",
    ".rar", ".bz2", ".zst", ".gz", ".xz", ".7z",
];

/// A name as text. Bytes that are not UTF-8 become `%XX`, so different names stay different.
pub fn from_bytes(bytes: &[u8]) -> String {
    let mut name = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        name.push_str(chunk.valid());
        for byte in chunk.invalid() {
            let _ = write!(name, "%{byte:02X}");
        }
    }
    name
}

/// The path with `/` separators and composed accents; `None` if it leads outside or no disk could hold it.
pub fn enclosed(path: &str) -> Option<String> {
    let has_drive =
        matches!(path.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic());
    if has_drive || path.starts_with(['/', '\\']) || path.contains('\0') || path.len() > 900 {
        return None;
    }
    let parts: Vec<&str> = path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    parts.iter().all(|part| *part != ".." && part.len() <= 255).then(|| parts.join("/").nfc().collect())
}

pub fn join(folder: &str, path: &str) -> String {
    let separator = if folder.is_empty() || path.is_empty() { "" } else { "/" };
    format!("{folder}{separator}{path}")
}

/// The folder and the name.
pub fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

pub fn extension(path: &str) -> Option<&str> {
    split(path).1.rsplit_once('.').map(|(_, extension)| extension)
}

pub fn has_extension(path: &str, choices: &[&str]) -> bool {
    extension(path).is_some_and(|found| choices.iter().any(|choice| choice.eq_ignore_ascii_case(found)))
}

/// Source code that could be, or be part of, a program. A header alone could not.
pub fn is_program(path: &str) -> bool {
    has_extension(path, PROGRAM)
}

pub fn is_header(path: &str) -> bool {
    has_extension(path, HEADER)
}

pub fn is_document(path: &str) -> bool {
    has_extension(path, DOCUMENT)
}

/// The path without its archive extension, if it has one.
pub fn archive_stem(path: &str) -> Option<&str> {
    ARCHIVE.iter().find_map(|suffix| {
        let (stem, end) = path.split_at_checked(path.len().checked_sub(suffix.len())?)?;
        end.eq_ignore_ascii_case(suffix).then_some(stem)
    })
}

/// The name without its archive or source extension.
pub fn stem(name: &str) -> &str {
    let name = archive_stem(name).unwrap_or(name);
    match name.rsplit_once('.') {
        Some((stem, _)) if is_program(name) => stem,
        _ => name,
    }
}

/// The longest start that all the names share and that ends in one of `separators`.
pub fn shared_start<'a>(mut names: impl Iterator<Item = &'a str> + Clone, separators: &[char]) -> &'a str {
    let first = names.next().unwrap_or_default();
    let mut starts = first.rmatch_indices(separators).map(|(end, mark)| &first[..end + mark.len()]);
    starts.find(|start| names.clone().all(|name| name.starts_with(start))).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_that_leads_outside_is_refused() {
        for path in ["../a", "a/../../b", "/a", "\\a", "C:\\a", "a\\..\\b", "a\0"] {
            assert_eq!(enclosed(path), None, "{path}");
        }
        assert_eq!(enclosed(".\\a//e\u{301}..c").unwrap(), "a/é..c");
    }

    #[test]
    fn only_archive_and_source_extensions_are_removed() {
        let names = ["a.TAR.GZ", "a.b.cpp", "j.doe", "a.py.zip", "é"];
        assert_eq!(names.map(stem), ["a", "a.b", "j.doe", "a", "é"]);
    }
}
