use mazegrade::build::{Origin, Source};
use mazegrade::config::program::Language;
use mazegrade::rules;

use crate::support::Outcome::*;
use crate::support::*;

const RULE: &str =
    "forbidden = { names = ['std::queue', 'std::vector', 'std::sort', 'malloc', 'goto'], points = 7 }";

#[test]
fn a_use_counts_however_it_is_spelled() {
    expect(
        Broken,
        RULE,
        &[
            "int main() { std::queue<int> q; }",
            "int main() { ::std :: queue < int > q; }",
            "using namespace std; int main() { queue<int> queue; queue.push(1); }",
            "using std::vector; int main() { vector<vector<char>> grid(3, vector<char>(4)); }",
            "using namespace std; int main() { vector v{1, 2}; }",
            "using namespace std; int main() { auto q = new queue<int>; }",
            "using namespace std; int main() { vector<int>::size_type n = 0; }",
            "int main() { std::vector<int>::iterator it; }",
            "int main() { std::map<int, std::vector<int>> m; }",
            "typedef std::queue<int> Line; int main() { Line line; }",
            "template <class T> using Line = std::queue<T>; int main() { Line<int> line; }",
            "int main() { using Line = std::queue<int>; Line line; }",
            "#define LINE std::queue<int>\nint main() { LINE line; }",
            "#define OF(kind, T) std::kind<T>\nint main() { OF(queue, int) line; }",
            "#define JOIN(a, b) a##b\nint main() { std::JOIN(que, ue)<int> line; }",
            "std::queue<int> q; int main() { q.push(1); }",
            "struct Line { std::queue<int> items; void push(int x) { items.push(x); } }; int main() { Line l; }",
            "struct Line : std::queue<int> {}; int main() { Line l; }",
            "struct M { M(); }; M::M() { std::vector<int> v; } int main() { M m; }",
            "struct M {}; std::istream &operator>>(std::istream &in, M &) { std::vector<int> v; return in; }
         int main() { M m; std::cin >> m; }",
            "struct S { S(int) {} void go() { std::queue<int> q; } }; int main(int n, char **) { S s(n); s.go(); }",
            "struct S { void go() { std::queue<int> q; } }; int main() { auto s = std::make_unique<S>(); s->go(); }",
            "void f(int a, int b = 1); int main() { f(0); } void f(int a, int b) { std::vector<int> v; }",
            "namespace a { void f() { std::vector<int> v; } } int main() { a::f(); }",
            "template <class T> struct queue {}; int main() { std::queue<int> q; }",
            "using namespace std; void f() { int queue; } int main() { f(); queue<int> q; }",
            "using namespace std; int main() { int a[2]; sort(a, a + 2); }",
            "int main() { void *p = std::malloc(1); }",
            "int main() { goto end; end: return 0; }",
            "#if 0\n#else\nint main() { std::queue<int> q; }\n#endif",
            "#define FAST 2\nint main() {\n#if defined(FAST) && FAST > 1\nstd::queue<int> q;\n#endif\n}",
        ],
    );
}

#[test]
fn look_alikes_are_left_alone() {
    expect(
        Clean,
        RULE,
        &[
            "#include <queue>\n#include <vector>\nusing namespace std; int main() {}",
            "using std::queue; typedef std::vector<int> Row; using Line = std::queue<int>; int main() {}",
            "// std::queue<int> q;\n/* std::vector<int> v; */ int main() { puts(\"std::queue<int> q;\"); }",
            "int main() { // a comment that goes on \\\n std::queue<int> q;\n}",
            "int main() { auto s = R\"x(\" std::queue<int> q; )\" )x\"; char c = '\"'; }",
            "#if 0\nthis isn't code { std::queue<int> q;\n#endif\nint main() {}",
            "int main() {\n#ifdef DEBUG\nstd::vector<int> log;\n#endif\n}",
            "#define UNUSED std::queue<int>\nint main() {}",
            "#define vector int *\nint main() { vector v; }",
            "using namespace std; int main() { int *queue = new int[9]; queue[0] = 1; delete[] queue; }",
            "using namespace std; int main() { int queue = 1, a = 2; return queue < a > (a); }",
            "using namespace std; void f(int *vector) { vector[0]++; } int main() { f(0); }",
            "using namespace std; int *queue; int main() { ::queue = 0; }",
            "using namespace std; class queue { public: queue(); }; queue::queue() {} int main() { queue q; }",
            "using namespace std; template <class T> class vector {}; int main() { vector<int> v; }",
            "namespace mine { template <class T> struct queue {}; } int main() { mine::queue<int> q; }",
            "template <class T> struct Ring {}; template <class T> using queue = Ring<T>; int main() { queue<int> q; }",
            "struct S { int *queue; void go(); }; void S::go() { queue[0] = 1; } int main() { S s; s.go(); s.queue = 0; }",
            "typedef struct queue { struct queue *next; } queue; int main() { struct queue a; queue b; }",
            "enum Kind { queue, vector }; int main() { return queue + Kind::vector; }",
            "void sort(int *a) {} int main() { sort(0); }",
            "struct L { void sort() {} }; int main() { L l; l.sort(); }",
            "void firstAttempt() { std::queue<int> q; } int main() {}",
            "struct Old { std::vector<int> v; void go() { std::queue<int> q; } }; int main() {}",
            "struct A { void go() {} }; struct B { void go() { std::queue<int> q; } }; int main() { A a; a.go(); }",
            "void f(int) {} void f(int, int) { std::queue<int> q; } int main() { f(1); }",
            "int main() { auto [queue, vector] = make(); return queue + vector; }",
        ],
    );
}

#[test]
fn doubtful_code_is_flagged_at_no_cost() {
    expect(
        Review,
        RULE,
        &[
            "int main() {\n#ifndef _WIN32\nstd::queue<int> q;\n#endif\n}",
            "int main() { std::queue<int> q; @ }",
            "void f() { std::queue<int> q; } int main() { auto p = &f; }",
            "struct B { virtual void go() {} }; struct D : B { void go() { std::queue<int> q; } };
         int main() { B *b = new B; b->go(); }",
        ],
    );
}

#[test]
fn it_costs_once_and_names_the_first_line_under_the_students_file_name() {
    let text = "/* two\r\nlines */\r\nint main() {\r\n std::queue<int> a;\r\n std::queue<int> b;\r\n std::vector<int> c; }";
    let renamed = Source { origin: Origin::Student("src/Maze-1.cpp".into()), ..student("maze.cpp", text) };
    let report = check(RULE, &[renamed]);
    assert_eq!(
        messages(&report),
        [
            "src/Maze-1.cpp:4 forbidden: This line and 1 other use `std::queue`, which the assignment does not allow.",
            "src/Maze-1.cpp:6 forbidden: The program uses `std::vector`, which the assignment does not allow.",
        ]
    );
    assert_eq!(
        report.deductions.iter().map(|d| (d.reason.as_str(), d.points)).collect::<Vec<_>>(),
        [("forbidden", 7.0)]
    );
    assert_eq!(
        postcard::from_bytes::<rules::Report>(&postcard::to_stdvec(&report).unwrap()).unwrap(),
        report
    );
}

#[test]
fn the_instructors_code_is_never_accused() {
    let header = instructor(
        "given.h",
        "#define LOG(x) std::vector<int>{x}\ninline void help() { std::queue<int> q; }",
    );
    let driver = instructor("driver.cpp", "void work(); int main() { std::vector<int> v; work(); }");
    let own = student(
        "work.cpp",
        "#include \"given.h\"\nvoid work() { help(); }\nint main() { std::queue<int> q; }",
    );
    assert_eq!(outcome(&check(RULE, &[own, header.clone(), driver.clone()])), Clean);
    let own = student("work.cpp", "#include \"given.h\"\nvoid work() { LOG(1); }");
    assert_ne!(outcome(&check(RULE, &[own, header, driver])), Broken);
}

#[test]
fn headers_and_flags_decide_which_branch_is_live() {
    let header = student(
        "line.h",
        "#ifndef _LINE_H_\n#define _LINE_H_\n#define OWN\ntypedef std::vector<int> Row;\n#endif",
    );
    let main = |body| student("main.cpp", &format!("#include \"line.h\"\nint main() {{\n{body}\n}}"));
    assert_eq!(outcome(&check(RULE, &[main("Row row;"), header.clone()])), Broken);
    assert_eq!(outcome(&check(RULE, &[main("#ifndef OWN\nRow row;\n#endif"), header.clone()])), Clean);

    let sources = [main("#ifndef GRADING\nRow row;\n#endif"), header];
    let mut assignment = assignment(RULE);
    assert_eq!(outcome(&rules::check(&assignment, Some((Language::Cpp, &sources)))), Broken);
    assignment.flags.cpp.push("-DGRADING".into());
    assert_eq!(outcome(&rules::check(&assignment, Some((Language::Cpp, &sources)))), Clean);
}

#[test]
fn c_may_use_the_keywords_of_cpp_as_names() {
    let text = "int main(void) { int *new = malloc(4), class = 0; return new[class]; }";
    assert_eq!(outcome(&check(RULE, &[student("main.c", text)])), Broken);
}
