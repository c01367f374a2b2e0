use mazegrade::build::{Origin, Source};
use mazegrade::config::Assignment;
use mazegrade::config::program::Language;
use mazegrade::rules;

use crate::support::Outcome::*;
use crate::support::*;

const FILES: &str = "required-files = { names = ['maze.cpp', 'maze_io.cpp'], points = 5 }";
const FUNCTIONS: &str = "required-functions = { names = ['read_maze', 'Cell::operator=='], points = 5 }";
const CLASSES: &str = "required-classes = { names = ['Maze', 'Stack'], points = 5 }";

#[test]
fn a_rule_without_a_price_says_that_it_costs_nothing() {
    let report = check("required-files = { names = ['b.cpp'] }", &[student("a.cpp", "int main() {}")]);
    assert!(report.findings[0].message.ends_with("a.cpp. This rule costs no points by itself."));
    assert_eq!(report.deductions, []);
}

#[test]
fn files_count_under_their_resolved_names() {
    let renamed = Source { origin: Origin::Student("Maze-1.cpp".into()), ..student("maze.cpp", "") };
    assert_eq!(outcome(&check(FILES, &[renamed.clone(), student("src/maze_io.cpp", "")])), Clean);
    assert_eq!(
        messages(&check(FILES, &[renamed])),
        ["missing-file: The assignment asks for maze_io.cpp, but the graded program is made of Maze-1.cpp."]
    );
}

#[test]
fn the_required_files_are_the_sources_unless_named() {
    let mut assignment = assignment("required-files = { points = 5 }");
    assignment.sources = vec!["solve.py".into()];
    let outcome = |name| outcome(&rules::check(&assignment, Some((Language::Python, &[student(name, "")]))));
    assert_eq!((outcome("solve.py"), outcome("other.py")), (Clean, Broken));
}

#[test]
fn a_function_must_be_defined_and_not_only_mentioned() {
    let with =
        |rest| format!("struct Cell {{ bool operator == (const Cell &) const; }};\n{rest}\nint main() {{}}");
    let equals = "bool Cell::operator ==(const Cell &) const { return true; }";
    let with_equals = |rest| format!("{}\n{equals}", with(rest));
    expect(
        Clean,
        FUNCTIONS,
        &[
            &with_equals("char *\nread_maze (char *name, int *, int *) { return 0; }"),
            &with_equals("extern \"C\" { auto read_maze() -> char * { return 0; } }"),
            &with_equals("#define DEFINE(name) void name() {}\nDEFINE(read_maze)"),
        ],
    );
    expect(
        Broken,
        FUNCTIONS,
        &[
            &with_equals("char *read_maze(char *name);"),
            &with_equals("// char *read_maze() { }"),
            &with_equals("#if 0\nchar *read_maze() { }\n#endif"),
            &with_equals("int read_maze;"),
            &with("void read_maze() {}"),
        ],
    );
    expect(
        Review,
        FUNCTIONS,
        &[
            &with_equals("struct Io { void read_maze() {} };"),
            &with_equals("#ifdef __linux__\nvoid read_maze() {}\n#endif"),
        ],
    );
}

#[test]
fn a_class_must_be_used_by_code_that_runs() {
    let with = |rest: &str| {
        format!(
            "struct Maze {{ bool ok(); }}; bool Maze::ok() {{ Maze *self = this; return self; }}
             std::istream &operator>>(std::istream &in, Maze &m) {{ m.ok(); return in; }}
             struct Stack {{ void pop() {{}} }};\n{rest}"
        )
    };
    let used = [
        "int main() { Maze m; Stack s; std::cin >> m; s.pop(); }",
        "void go(Maze &m) { Stack *s = new Stack; s->pop(); m.ok(); } int main() { Maze m; go(m); }",
        "Maze m; Stack s; int main() { m.ok(); s.pop(); }",
        "typedef Maze M; using S = Stack; int main() { M m; S s; m.ok(); s.pop(); }",
        "struct App { Maze m; Stack s; App() { s.pop(); } }; int main() { App app; }",
        "struct App { App(int) { Maze m; m.ok(); } App(char) {} void run() { Stack().pop(); } }; int main() { App(1).run(); }",
        "struct Mine : Maze, Stack {}; int main() { Mine mine; mine.ok(); }",
        "int main() { auto m = std::make_unique<Maze>(); std::vector<Stack> all(1); }",
        "struct App { void run() { Maze m; Stack s; m.ok(); s.pop(); } };
         template <class T> void start() { T t; t.run(); } int main() { start<App>(); }",
        "struct App { App() { Maze m; Stack s; m.ok(); s.pop(); } } app; int main() {}",
        "void go() { Maze m; Stack s; m.ok(); s.pop(); } int main() { void go(); std::thread t(go); }",
        "int main() { Maze m; Stack s; Solver solver(m, s); }",
        "int main() { struct Local { static void go() { Maze m; Stack s; m.ok(); s.pop(); } }; Local::go(); }",
        "auto go = [] { Maze m; Stack s; m.ok(); s.pop(); }; int main() { go(); }",
        "struct A { static void go() { Maze m; Stack s; m.ok(); s.pop(); } struct B { void f() { go(); } }; };
         int main() { A::B b; b.f(); }",
        "int main() try { Maze m; Stack s; m.ok(); s.pop(); } catch (...) {}",
    ];
    expect(Clean, CLASSES, &used.map(with).each_ref().map(String::as_str));
    let ignored = [
        "int main() { /* Maze m; Stack s; */ }",
        "int main() { Maze m; Stack s; std::cin >> m; std::vector<int> path; }",
        "void old() { Maze m; Stack s; m.ok(); s.pop(); } int main() {}",
        "int main() { Stack s; s.pop(); }",
    ];
    expect(Broken, CLASSES, &ignored.map(with).each_ref().map(String::as_str));
}

#[test]
fn rules_that_cannot_apply_make_one_note_and_cost_nothing() {
    let assignment = assignment(&[FILES, FUNCTIONS, CLASSES, "no-recursion = { points = 1 }"].join("\n"));
    let script = [student("maze.py", "")];
    for (program, message) in [
        (None, "Course rules were not checked: no solver was found."),
        (
            Some((Language::Executable, &[][..])),
            "Course rules were not checked: an executable has no source to read.",
        ),
        (
            Some((Language::Python, &script[..])),
            "Course rules about C and C++ code were not checked: the program is in Python.",
        ),
    ] {
        let report = rules::check(&assignment, program);
        assert_eq!(messages(&report), [format!("not-checked: {message}")]);
        assert_eq!(report.deductions, []);
    }
    assert_eq!(rules::check(&crate::support::assignment(""), None), rules::Report::default());
}

#[test]
fn a_c_program_has_no_classes_to_check() {
    let report = check(CLASSES, &[student("main.c", "int main(void) { return 0; }")]);
    assert_eq!(
        messages(&report),
        ["not-checked: The required classes were not checked: the program is in C."]
    );
    assert_eq!(report.deductions, []);
}

#[test]
fn a_mistyped_rule_says_what_to_write() {
    for (rule, advice) in [
        ("no-recursion = true", "a table such as { points = 5 }"),
        ("no-recursion = 5", "a table such as { points = 5 }"),
        ("forbidden = ['std::queue']", "a table such as { names"),
        ("forbidden = { names = ['<queue>'] }", "write the name alone"),
        ("required-functions = { names = ['read_maze()'] }", "write the name alone"),
        ("no-recursion = { points = -5 }", "not a number of points"),
    ] {
        let error = toml::from_str::<Assignment>(&format!("judge = 'lines'\ncases = 'c'\n[rules]\n{rule}"))
            .unwrap_err();
        assert!(error.to_string().contains(advice), "{error}");
    }
}
