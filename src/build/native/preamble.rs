//! Finds the standard headers that a file includes before anything that could affect them.
//!
//! Standard headers may be included in any order and any number of times. So if nothing but other
//! standard headers and include guards comes first, loading them ahead of the file changes nothing.

use std::collections::BTreeSet;

use bstr::ByteSlice;

use crate::build::find::join;
use crate::build::scan::{self, Include, Token};
use crate::files::File;

/// The standard headers that take long to compile.
const SLOW: &str = "algorithm any array atomic bits/stdc++.h bitset chrono cmath complex condition_variable deque \
    filesystem format forward_list fstream functional future iomanip ios iostream istream iterator list locale map \
    memory mutex numeric optional ostream queue random ranges regex set span sstream stack stdexcept streambuf string \
    string_view thread tuple unordered_map unordered_set valarray variant vector";
/// The others, which are left for the file to include. `<cassert>` must be: it acts anew each time.
const QUICK: &str = "assert.h cassert cctype cerrno cfloat cinttypes climits clocale csignal cstdarg cstddef cstdint \
    cstdio cstdlib cstring ctime ctype.h cwchar cwctype errno.h exception float.h initializer_list inttypes.h iosfwd \
    limits limits.h math.h new stdarg.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h time.h type_traits \
    typeinfo unistd.h utility";
const DEEPEST_INCLUDE: usize = 16;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Preamble {
    /// The slow standard headers among those that come first.
    pub headers: BTreeSet<&'static str>,
    /// Include guards that were assumed to mean nothing to the compiler or those headers.
    pub guards: BTreeSet<String>,
}

impl Preamble {
    pub fn of(unit: &File, files: &[File]) -> Self {
        let mut preamble = Self::default();
        preamble.read(unit, files, &mut Vec::new());
        preamble
    }

    /// `None` at the first thing that is not known to be harmless.
    fn read<'f>(&mut self, file: &'f File, files: &'f [File], seen: &mut Vec<&'f str>) -> Option<()> {
        if seen.contains(&&*file.path) || seen.len() > DEEPEST_INCLUDE {
            return None;
        }
        seen.push(&file.path);
        let trusted = plain_length(&file.bytes);
        let mut tokens = scan::tokens(&file.bytes);
        let mut line_start = 0;
        while let Some(token) = tokens.next() {
            let Token::Directive(directive) = token else { return None };
            // A comment can carry a directive on to another line, where a `#` then starts nothing.
            let on_own_line = line_start == 0 || starts_new_line(&file.bytes[line_start..]);
            if tokens.position > trusted || !on_own_line {
                return None;
            }
            line_start = tokens.position;
            match (Include::parse(directive), scan::split_directive(directive)) {
                (Some(Include::Angled(name)), _) => self.include_standard(name)?,
                (Some(Include::Quoted(name)), _) => {
                    let path = join(file.folder(), name)?;
                    match files.iter().find(|file| file.path == path) {
                        Some(header) => self.read(header, files, seen)?,
                        None => self.include_standard(name)?,
                    }
                }
                (_, (b"ifndef", name)) if is_guard(name) => {
                    self.guards.insert(name.to_str().ok()?.into()).then_some(())?
                }
                (_, (b"define", name)) if self.guards.contains(name.to_str().ok()?) => {}
                (_, (b"pragma", b"once") | (b"endif", _)) => {}
                _ => return None,
            }
        }
        (trusted == file.bytes.len()).then_some(())
    }

    fn include_standard(&mut self, name: &str) -> Option<()> {
        match SLOW.split(' ').find(|slow| *slow == name) {
            Some(slow) => drop(self.headers.insert(slow)),
            None => drop(QUICK.split(' ').find(|quick| *quick == name)?),
        }
        Some(())
    }
}

fn starts_new_line(text: &[u8]) -> bool {
    let mut rest = text.trim_start_with(|character| character == ' ' || character == '\t');
    while let Some((_, after)) = rest.strip_prefix(b"/*").and_then(|comment| comment.split_once_str("*/")) {
        rest = after.trim_start_with(|character| character == ' ' || character == '\t');
    }
    rest.starts_with(b"\n") || rest.starts_with(b"//")
}

/// How much of the text comes before any joined line, trigraph or lone carriage return.
fn plain_length(text: &[u8]) -> usize {
    let is_plain = |line: &&[u8]| {
        !line.trim_ascii_end().ends_with(b"\\") && !line.contains_str("??/") && !line.contains(&b'\r')
    };
    text.lines_with_terminator().take_while(is_plain).map(<[u8]>::len).sum()
}

/// Whether a macro's name is of a kind that standard headers neither test nor use as an identifier.
fn is_guard(name: &[u8]) -> bool {
    let Ok(name) = name.to_str() else { return false };
    let upper = name.to_ascii_uppercase();
    let bare = upper.trim_matches('_');
    let named_for_a_file = ["_H", "_HPP", "_HH", "_INCLUDED"].iter().any(|end| bare.ends_with(end));
    let is_users = !name.starts_with('_') && name == upper && name.contains('_');
    name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && (named_for_a_file || is_users)
        && !["GLIBCXX", "HAVE_", "PSTL", "TBB_"].iter().any(|library| upper.contains(library))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn headers(unit: &str, header: &str) -> Vec<&'static str> {
        let files = [File::new("a.cpp", unit.as_bytes()), File::new("a.h", header.as_bytes())];
        Preamble::of(&files[0], &files).headers.into_iter().collect()
    }

    #[test]
    fn headers_are_found_through_a_guarded_header_of_the_students() {
        let header =
            "/* c */\n#ifndef A_H\n#define A_H\n#include <iostream> // c\n#include <cassert>\n#endif\n";
        assert_eq!(
            headers("#include \"a.h\"\n#include <vector>\nint x;\n#include <map>\n", header),
            ["iostream", "vector"]
        );
    }

    #[test]
    fn nothing_counts_after_something_that_could_matter() {
        for first in [
            "#define _GLIBCXX_DEBUG\n",
            "#define int long\n",
            "#ifndef NDEBUG\n",
            "#ifdef A_H\n",
            "#if 0\n",
            "#pragma pack(1)\n",
            "#include <windows.h>\n",
            "#include \"a.h\"\n",
            "// \\\n",
            "// ??/\n",
            "#include <cstdio> /*\n*/ ",
            "#ifndef A_H\n#define A_H\n#endif\n#ifndef A_H\n",
        ] {
            assert_eq!(
                headers(&format!("{first}#include <iostream>\n"), "using namespace std;"),
                [""; 0],
                "{first}"
            );
        }
    }
}
