use mazegrade::build::{Origin, Source};
use mazegrade::files::File;
use mazegrade::rules::Report;

use crate::support::Outcome::*;
use crate::support::*;

const HEADER: &str = "// A maze.
#ifndef MAZE_H
#define MAZE_H
#include <iostream>
#include \"cell.h\"
#define LIMIT 100
using namespace std;

class Maze {
public:
    Maze();
    bool has(const Cell &cell, int *hint = NULL) const;
    int twice(int n) { return 2 * n; }
    friend istream &operator>>(istream &in, Maze &maze);
    enum { RIGHT, DOWN };

protected:
    Maze(const Maze &) { assert(false); }
    int rows, cols;
    const Maze &operator=(const Maze &) { assert(false); return *this; }
    unsigned int count;
};
#endif
";

fn with_copy(bytes: &[u8]) -> Report {
    let origin = Origin::Provided { replaced: Some(File::new("include/my maze.h", bytes)) };
    check("provided-unchanged = { points = 5 }", &[Source { origin, ..instructor("maze.h", HEADER) }])
}

fn edited(edits: &[(&str, &str)]) -> Report {
    let text = edits.iter().fold(HEADER.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    });
    with_copy(text.as_bytes())
}

#[test]
fn layout_comments_guards_and_spelling_do_not_count() {
    let harmless: &[&[(&str, &str)]] = &[
        &[("\n", "\r\n")],
        &[("\n", "\r")],
        &[("    ", "\t"), (" &", "& "), (" { ", "\n{\n"), ("operator>>", "operator >>"), ("#in", "# in")],
        &[
            ("// A maze.", "\u{feff}/* Student One's copy\n int extra; */"),
            ("Maze();", "Maze(); // makes one"),
        ],
        &[("MAZE_H", "__MY_GUARD__")],
        &[("#define MAZE_H", "#define MAZE_H 1")],
        &[("#ifndef MAZE_H\n#define MAZE_H", "#pragma once"), ("#endif", "")],
        &[("#ifndef MAZE_H\n#define MAZE_H", "#if !defined(ONCE)\n#define ONCE 1")],
        &[("cell.h", "Cell-1.h")],
        &[("&cell", "&"), ("int n) { return 2 * n", "int m) { return 2 * m"), ("Maze();", "Maze(void);")],
        &[
            ("int rows, cols;", "int cols; int rows;"),
            ("unsigned int", "unsigned"),
            ("istream", "std::istream"),
        ],
        &[("NULL", "nullptr"), ("; }", "; };")],
        &[("protected:", "#if 0\nint extra;\n#endif\nprotected:")],
    ];
    for edits in harmless {
        assert_eq!(messages(&edited(edits)), [""; 0], "{edits:?}");
    }
    let utf16: Vec<u8> =
        format!("\u{feff}// x\n{HEADER}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(outcome(&with_copy(&utf16)), Clean);
    assert_eq!(outcome(&with_copy(&[b"// caf\xe9\n", HEADER.as_bytes()].concat())), Clean);
}

#[test]
fn any_way_of_forbidding_copies_is_as_good_as_another() {
    let guard = "Maze(const Maze &) { assert(false); }";
    for other in [
        "Maze(const Maze &);",
        "private: Maze(const Maze &other) { assert(0); } protected:",
        "public: Maze(const Maze &) = delete; protected:",
        "Maze(const Maze &) {} Maze() { assert(false); }",
    ] {
        assert_eq!(messages(&edited(&[(guard, other)])), [""; 0], "{other}");
    }
    let assignment = "const Maze &operator=(const Maze &) { assert(false); return *this; }";
    assert_eq!(outcome(&edited(&[(assignment, "void operator=(const Maze &);")])), Clean);
    for copyable in ["", "public: Maze(const Maze &); protected:"] {
        assert_eq!(outcome(&edited(&[(guard, copyable)])), Broken, "{copyable}");
    }
}

#[test]
fn a_changed_declaration_breaks_the_rule() {
    for edit in [
        ("Maze();", "Maze(); void print();"),
        ("    Maze();\n", ""),
        (") const;", ");"),
        ("protected:", "public:"),
        ("RIGHT, DOWN", "DOWN, RIGHT"),
        ("rows, cols", "rows, cols, layers"),
        ("rows, cols", "rows, *cols"),
        ("2 * n", "3 * n"),
        ("LIMIT 100", "LIMIT 1000"),
        ("class Maze {", "class Maze : Base {"),
        ("#endif", "int helper();\n#endif"),
    ] {
        assert_eq!(outcome(&edited(&[edit])), Broken, "{edit:?}");
    }
}

#[test]
fn the_finding_shows_the_change_in_the_students_copy() {
    let rest =
        "unlike the original. Provided files must not be altered, and the original was compiled instead.";
    let start = "provided-file-changed: This copy of the provided maze.h";
    assert_eq!(
        messages(&edited(&[("count;", "count;\n    bool *seen; // mine")])),
        [format!("include/my maze.h:22 {start} has `bool *seen`, {rest}")]
    );
    assert_eq!(
        messages(&edited(&[("    int rows", "public: int rows")])),
        [format!("include/my maze.h:19 {start} has `int rows, cols` as a public member of `Maze`, {rest}")]
    );
}

#[test]
fn an_added_include_or_unreadable_code_is_only_flagged() {
    assert_eq!(
        outcome(&edited(&[("#include <iostream>", "#include <iostream>\n#include <cstdlib>")])),
        Review
    );
    assert_eq!(outcome(&edited(&[("Maze();", "Maze(); @")])), Review);
}

#[test]
fn a_students_file_named_like_the_test_driver_is_no_altered_copy() {
    let origin = Origin::Provided { replaced: Some(File::new("test.cpp", &b"int main() { return 1; }"[..])) };
    let sources = [Source { origin, ..instructor("test.cpp", "int main() {}") }];
    let mut assignment = assignment("provided-unchanged = { points = 5 }");
    assignment.driver = Some("drivers/test.cpp".into());
    let program = Some((mazegrade::config::program::Language::Cpp, &sources[..]));
    assert_eq!(outcome(&mazegrade::rules::check(&assignment, program)), Clean);
}
