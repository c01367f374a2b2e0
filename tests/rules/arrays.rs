use crate::support::Outcome::*;
use crate::support::*;

const RULE: &str = "dynamic-arrays = {}";

#[test]
fn large_and_variable_length_arrays_are_flagged_at_no_cost() {
    expect(
        Review,
        RULE,
        &[
            "int main() { char maze[100][100]; }",
            "#define MAX 1000\nint queue[MAX * MAX]; int main() { queue[0] = 1; }",
            "const int N = 1e6; struct Q { int items[N + 5]; }; int main() { Q q; }",
            "enum { N = 1 << 10 }; int main() { static int *rows[N]; }",
            "int main() { constexpr int n = 500; std::array<int, n> a; }",
            "void f(int rows, int cols) { int pred[rows * cols]; } int main() { f(1, 1); }",
            "void f(int *rows) { const int n = *rows; int pred[n]; } int main() { f(0); }",
        ],
    );
    assert_eq!(
        messages(&check(RULE, &[student("a.cpp", "int main() {\n char maze[100][100];\n}")])),
        ["a.cpp:2 possible-fixed-array: `maze` has a fixed size of 10000 elements; the assignment asks for \
         dynamically allocated arrays. This costs no points; staff may look at it."]
    );
}

#[test]
fn small_dynamic_and_unused_arrays_are_left_alone() {
    expect(
        Clean,
        RULE,
        &[
            "int main(int argc, char *argv[]) { int dr[4] = {0, 1, 0, -1}; char name[256]; }",
            "int main(int n, char **) { int *a = new int[n * 1000]; char (*rows)[1000] = 0; a[5000] = 1; }",
            "void f(char line[1000]) {} int main() { f(0); }",
            "const int WAYS = 4; int main() { int d[WAYS]; char line[BUFSIZ]; int e[sizeof d]; }",
            "int spare[100000]; int main() { /* int a[100000]; */ }",
        ],
    );
    expect(Clean, "dynamic-arrays = { max-elements = 10000 }", &["int main() { char maze[100][100]; }"]);
}
