use std::fs;
use std::process::Command;

use mazegrade::build::{Origin, Source};
use mazegrade::config::memory::MemoryCheck;
use mazegrade::memory::{choose, explain, report};
use mazegrade::results::{Category, Finding};

use crate::support::*;

/// Each line is a fault, and what is said of it. `@` stands for the line's own place.
const FAULTS: &[(&str, &str)] = &[
    (
        "int *a = new int[12]; a[11 + one] = 1;",
        "writes 4 bytes just past the end of the 48-byte array allocated at @.",
    ),
    (
        "char *a = (char *)malloc(9); return a[-one];",
        "reads 1 byte just before the start of the 9-byte block allocated at @.",
    ),
    (
        "int *a = new int[12]; return a[13 + one];",
        "reads 4 bytes at 8 bytes past the end of the 48-byte array allocated at @.",
    ),
    (
        "std::vector<int> v(3); v[2 + one] = 1;",
        "writes 4 bytes just past the end of the 12-byte block allocated at @.",
    ),
    ("int row[4], *p = row; p[3 + one] = 1;", "writes 4 bytes past the end of the local variable `row`."),
    ("int row[4] = {}; return row[3 + one];", "uses index 4, which is outside an array of 4 elements."),
    ("int *p = table; p[3 + one] = 1;", "writes 4 bytes just past the end of the global array `table`."),
    ("int row[one], *p = row; p[one] = 1;", "writes 4 bytes outside a variable-length array."),
    (
        "int *a = new int; delete a; return *a;",
        "reads 4 bytes in the block allocated at @, after freeing it at @.",
    ),
    (
        "int *p; { int x = 1; p = &x; } return *p;",
        "reads 4 bytes in the local variable `x`, which no longer exists.",
    ),
    (
        "int *a = new int; delete a; delete a;",
        "frees the block allocated at @ a second time; it was already freed at @.",
    ),
    (
        "int *a = new int[2]; delete a;",
        "uses `delete` on the block allocated at @ with `new[]`, which needs `delete[]`.",
    ),
    (
        "delete[] (int *)malloc(8);",
        "uses `delete[]` on the block allocated at @ with `malloc`, which needs `free`.",
    ),
    ("int *a = new int[4]; delete[] (a + one);", "frees a pointer that did not come from `new` or `malloc`"),
    ("Node *n = nullptr; return n->value;", "uses a null pointer as if it pointed at something."),
    ("Node *n = new Node; return n->next->value;", "follows a pointer that was never set"),
    (
        "int *a = new int[2]; a[one * 200000000] = 1;",
        "writes through a bad pointer, or with an index far outside its array.",
    ),
    (
        "struct R { static int f(int n) { return f(n) + 1; } }; R::f(0);",
        "runs out of stack, because this call recurses",
    ),
    (
        "int big = 2147483646 + one, same = big; return big + same;",
        "computes 2147483647 + 2147483647, which does not fit in `int`.",
    ),
    ("return 7 / (one - 1);", "divides by zero."),
    ("bool *b = new bool[1]; bool v = *b; delete[] b; return v;", "reads a `bool` that was never set"),
    ("std::vector<int>().at(3);", "throws std::out_of_range ("),
    ("assert(one == 2);", "stops because the assertion `one == 2` is false."),
    ("new char[(1ull << 44) * one];", "asks for more memory than there is"),
    (
        "for (int i = 0; i < 3; i++) last = new Node{i < 2 ? new Node{} : nullptr, 0};",
        "never frees the 32 bytes in 2 blocks allocated here.",
    ),
];

const HEAD: &str = "#include <cassert>\n#include <cstdlib>\n#include <vector>
int table[4]; struct Node { Node *next; int value; } *last;\n";

/// Builds the faults with `compiler`, and checks what is said of each one's real report.
fn explains_every_fault(compiler: &str) {
    let mut text = HEAD.to_owned();
    for (index, (code, _)) in FAULTS.iter().enumerate() {
        text += &format!("int fault{index}(int one) {{ {code} return 0; }}\n");
    }
    let names: Vec<_> = (0..FAULTS.len()).map(|index| format!("fault{index}")).collect();
    text += &format!(
        "int (*all[])(int) = {{{}}};\nint main(int n, char **v) {{ all[atoi(v[1])](n - 1); }}",
        names.join(", ")
    );
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("my maze.cpp"), &text).unwrap();
    let mut build = Command::new(compiler);
    build
        .args(["-w", "-g", "-fsanitize=address,undefined", "my maze.cpp", "-o", "faults"])
        .current_dir(&folder);
    assert!(build.status().unwrap().success());

    let sources = [Source { origin: Origin::Student("Maze-1.cpp".into()), ..student("my maze.cpp", &text) }];
    let mut wrong = Vec::new();
    for (index, (code, expected)) in FAULTS.iter().enumerate() {
        let mut run = Command::new(folder.path().join("faults"));
        run.arg(index.to_string())
            .env("ASAN_OPTIONS", "handle_abort=1")
            .env("UBSAN_OPTIONS", "print_stacktrace=1");
        let findings = explain(&run.output().unwrap().stderr, &sources);
        let place = format!("Maze-1.cpp:{}", HEAD.lines().count() + index + 1);
        let expected = format!("The program {}", expected.replace('@', &place));
        let is_right = |found: &Finding| {
            found.message.starts_with(&expected)
                && found.location.as_ref().is_some_and(|at| at.to_string() == place)
        };
        if !matches!(&findings[..], [found] if is_right(found)) {
            wrong.push(format!("{code} => {findings:?}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[cfg(target_os = "linux")]
#[test]
fn gccs_reports_become_one_sentence_at_the_students_line() {
    explains_every_fault("g++");
}

#[cfg(target_os = "linux")]
#[test]
fn clangs_reports_become_the_same_sentences_where_it_is_installed() {
    // Distributions package clang's sanitizer runtimes apart from the compiler.
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("empty.cpp"), "int main() {}").unwrap();
    let can_sanitize = |compiler: &String| {
        let mut build = Command::new(compiler);
        build.args(["-fsanitize=address,undefined", "empty.cpp"]).current_dir(&folder);
        build.output().is_ok_and(|output| output.status.success())
    };
    let versions = (14..30).rev().map(|version| format!("clang++-{version}"));
    match ["clang++".to_owned()].into_iter().chain(versions).find(can_sanitize) {
        Some(compiler) => explains_every_fault(&compiler),
        None => eprintln!("skipped: there is no clang++ with sanitizer runtimes"),
    }
}

fn leak(frames: &[&str], bytes: usize) -> Vec<Finding> {
    let frames: String = frames.iter().map(|frame| format!("    #0 0x55d0 in f() {frame}\n")).collect();
    let stderr = format!("\nDirect leak of {bytes} byte(s) in 1 object(s) allocated from:\n{frames}");
    explain(stderr.as_bytes(), &[student("queue.h", ""), student("io.cpp", ""), instructor("driver.cpp", "")])
}

fn settings(text: &str) -> MemoryCheck {
    toml::from_str(text).unwrap()
}

#[test]
fn frames_in_libraries_and_the_instructors_files_are_passed_over() {
    let found = leak(
        &["/usr/include/sys/queue.h:9", "./driver.cpp:8", "./stdio.cpp:7", "./io.cpp:6:2", "./queue.h:5"],
        8,
    );
    assert_eq!(found[0].location.as_ref().unwrap().to_string(), "io.cpp:6");

    let elsewhere = report(&settings("leak-points = 5"), vec![("a/b", leak(&["./driver.cpp:8"], 8))]);
    assert_eq!((elsewhere.findings.len(), elsewhere.deductions.len()), (1, 0));
}

#[test]
fn what_a_program_prints_itself_is_no_finding() {
    assert_eq!(
        explain(b"debug: runtime error: no path\n\xff\nAssertion `x' failed.\n", &[student("a.cpp", "")]),
        []
    );
}

#[test]
fn one_fault_seen_on_many_cases_is_reported_and_priced_once() {
    let runs = || {
        let both = [leak(&["io.cpp:6"], 30), leak(&["io.cpp:9"], 4)].concat();
        vec![("a/one", leak(&["io.cpp:6"], 8)), ("a/clean", vec![]), ("b/two", both)]
    };
    let priced = report(&settings("leak-points = 2.5\nerror-points = 9"), runs());
    assert_eq!(
        messages(&priced),
        [
            "io.cpp:6 leak: The program never frees the 8 bytes allocated here. Seen on a/one and 1 other case.",
            "io.cpp:9 leak: The program never frees the 4 bytes allocated here. Seen on b/two.",
        ]
    );
    assert_eq!(
        priced.deductions.iter().map(|d| (d.reason.as_str(), d.points)).collect::<Vec<_>>(),
        [("leak", 2.5)]
    );

    let free = report(&settings(""), runs());
    assert_eq!((free.deductions.len(), free.findings[0].category), (0, Category::Diagnosis));
    assert!(free.findings[0].message.ends_with("1 other case. This costs no points."));
}

#[test]
fn a_method_that_fails_names_its_caller_in_another_file() {
    let stderr = "stack.cpp:7:3: runtime error: member call on null pointer of type 'Node'
    #0 0x1 in Stack::top() ./stack.cpp:7
    #1 0x2 in Stack::pop() ./stack.cpp:9
    #2 0x3 in main ./driver.cpp:21
stack.cpp:3:9: runtime error: member access within null pointer of type 'Node'
    #0 0x1 in Node::value() ./stack.cpp:3
    #1 0x3 in main ./driver.cpp:22
==1==ERROR: AddressSanitizer: SEGV on unknown address 0x0
    #0 0x1 in Node::value() ./stack.cpp:3";
    let found = explain(stderr.as_bytes(), &[student("stack.cpp", ""), student("driver.cpp", "")]);
    assert_eq!(found.len(), 1);
    assert!(found[0].message.ends_with("at something. This code was called from driver.cpp:21."));
}

#[test]
fn cases_are_chosen_by_id_by_group_or_from_every_group() {
    let ids = ["basics/a", "basics/b", "no-path/a", "no-path/b", "no-path/c", "no-path/d", "shapes/a"];
    assert_eq!(choose(&settings("cases = ['shapes/a', 'basics', 'basics/b']"), &ids), Ok(vec![0, 1, 6]));
    assert_eq!(choose(&settings(""), &ids), Ok(vec![0, 1, 2, 4, 6]));
    assert_eq!(choose(&settings(""), &[]), Ok(vec![]));
    let error = choose(&settings("cases = ['nopath/c']"), &ids).unwrap_err();
    assert!(
        error.contains("not a visible case") && error.ends_with("did you mean \"no-path/c\"?"),
        "{error}"
    );
}
