use crate::support::Outcome::*;
use crate::support::*;

const RULE: &str = "no-recursion = { points = 10 }";

#[test]
fn a_helper_that_pops_and_pushes_back_is_at_most_flagged() {
    expect(
        Review,
        RULE,
        &[
            "void unwind(Maze &m, Stack &s) { if (s.isEmpty()) return; Location at = s.getTop(); s.pop();
           unwind(m, s); if (m.isValidLocation(at)) cout << at; s.push(at); } int main() { unwind(m, s); }",
            "void retreat(Stack &s) { Location at = s.getTop(); s.pop(); at.iterationAdvance();
           if (!at.iterationDone()) s.push(at); else if (!s.isEmpty()) retreat(s); }
         int main() { while (!s.isEmpty()) if (m.isValidLocation(next)) s.push(next); else retreat(s); }",
        ],
    );
}

#[test]
fn a_recursive_search_is_found_in_its_usual_forms() {
    expect(Broken, RULE, &[
        "bool go(Maze &m, Stack &s, Location at) { s.push(at); if (m.isEndLocation(at)) return true;
           for (at.iterationBegin(); !at.iterationDone(); at.iterationAdvance())
             if (m.isValidLocation(at.iterationCurrent()) && go(m, s, at.iterationCurrent())) return true;
           s.pop(); return false; }
         int main() { Maze m; Stack s; go(m, s, m.getStartLocation()); }",
        "bool f(int r, int c) { if (g[r][c]) return false; g[r][c] = 1;
           return f(r, c + 1) || f(r + 1, c) || f(r, c - 1) || f(r - 1, c); } int main() { f(0, 0); }",
        "void f(int r, int c) { if (done || visited[r][c]) return; visited[r][c] = 1;
           f(r, c + 1); f(r + 1, c); f(r, c - 1); f(r - 1, c); return; } int main() { f(0, 0); }",
        "void f(int r, int c) { if (visited[r][c]) return; else { visited[r][c] = 1;
           f(r, c + 1); f(r + 1, c); f(r, c - 1); f(r - 1, c); } } int main() { f(0, 0); }",
        "void dfs(int u) { used[u] = 1; for (int v : next[u]) if (!used[v]) { parent[v] = u; dfs(v); } }
         int main() { dfs(0); }",
        "bool enter(int); bool around(int u) { for (int v : next[u]) if (enter(v)) return true; return false; }
         bool enter(int u) { if (seen[u]) return false; seen[u] = 1; return u == end || around(u); }
         int main() { enter(0); }",
        "bool step(Maze &m, Stack &s) { if (s.isEmpty()) return false; Location n = s.getTop().iterationCurrent();
           if (m.isValidLocation(n)) s.push(n); else s.pop(); return step(m, s); }
         int main() { Maze m; Stack s; step(m, s); }",
        "struct Walker { bool walk(int u); }; bool Walker::walk(int u) { seen[u] = 1;
           for (int v : next[u]) { bool ok = this->walk(v); if (ok) return true; } return false; }
         int main() { Walker w; w.walk(0); }",
        "int main() { std::function<bool(int)> go = [&](int u) { seen[u] = 1;
           for (int v : next[u]) if (go(v)) return true; return false; }; go(0); }",
        "int main() { auto go = [&](auto &&self, int u) -> bool { seen[u] = 1;
           for (int v : next[u]) if (self(self, v)) return true; return false; }; go(go, 0); }",
        "#define TRY(a, b) if (go(r + a, c + b)) return true;\n
         bool go(int r, int c) { seen[r][c] = 1; TRY(0, 1) TRY(1, 0) TRY(0, -1) TRY(-1, 0) return false; }
         int main() { go(0, 0); }",
        "bool solve(int u, int end) { seen[u] = 1; for (int v : next[u]) if (solve(v, end)) return true; return false; }
         bool solve() { return solve(0, 9); } int main() { solve(); }",
        "bool findPath(int u) { path.push_back(u); for (int v : next[u]) if (findPath(v)) return true;
           path.pop_back(); return false; } int main() { findPath(0); }",
    ]);
}

#[test]
fn harmless_recursion_is_left_alone() {
    expect(Clean, RULE, &[
        "struct Node { Node *next; ~Node() { delete next; } }; int main() { Node n; }",
        "void printFrom(Node *n) { if (n) { printFrom(n->next); std::cout << n->at; } } int main() { printFrom(0); }",
        "void helper(Stack &s) { if (s.isEmpty()) return; Location l = s.getTop(); s.pop(); helper(s);
           std::cout << l; s.push(l); } int main() { Stack s; helper(s); }",
        "struct N { N *next; }; std::ostream &operator<<(std::ostream &o, const N &n) { return n.next ? o << *n.next : o; }
         int main() { N n; std::cout << n; }",
        "bool on(Node *n, Location l) { return n && (n->at == l || on(n->next, l)); } int main() { on(0, 0); }",
        "void backtrack(int at) { if (at == start) return; maze[at] = '*'; backtrack(pred[at]); }
         int main() { backtrack(9); }",
        "void back(int r, int c) { maze[r][c] = '*';
           for (int d = 0; d < 4; d++) if (visited[r + dr[d]][c + dc[d]] == visited[r][c] - 1) { back(r + dr[d], c + dc[d]); break; } }
         void mark_path(int r) { for (int d : dirs) if (visited[r + d] < visited[r]) { m[r] = '*'; mark_path(r + d); } }
         int main() { mark_path(0); }",
        "void f(int u) { maze[u] = '*'; for (int d : dirs) if (dist[u + d] == dist[u] - 1) f(u + d); } int main() { f(9); }",
        "bool binarySearch(int lo, int hi) { int m = (lo + hi) / 2; if (validLocations[m] < x) return binarySearch(m, hi);
           return lo < hi && binarySearch(lo, m); } int main() { binarySearch(0, 9); }",
        "void order(int *a, int n) { if (n < 2) return; order(a, n / 2); order(a + n / 2, n - n / 2); a[0] = a[1]; }
         int main() { order(0, 0); }",
        "int root(int u) { return up[u] == u ? u : up[u] = root(up[u]); } int main() { root(0); }",
        "void destroy(Tree *t) { for (Tree *kid : t->kids) destroy(kid); delete t; } int main() { destroy(0); }",
        "int main() { int n; if (!(std::cin >> n)) return main(); }",
        "void back(int u) { m[u] = '*'; for (int d : dirs) if (visited[u + d] == visited[u] - 1) back(u + d); }
         int main() { back(9); }",
        "bool isVisited(Stack &s, Location l) { if (s.isEmpty()) return false; Location top = s.getTop(); s.pop();
           bool found = top == l || isVisited(s, l); s.push(top); return found; } int main() { isVisited(0, 0); }",
        "int look(int lo, int hi) { int m = (lo + hi) / 2, at = m; if (row < valid[m].row) at = look(lo, m);
           else if (row > valid[m].row) at = look(m, hi); else if (col < valid[m].col) at = look(lo, m);
           else if (col > valid[m].col) at = look(m, hi); return at; } int main() { look(0, 9); }",
        "void add(int x) { if (full()) for (int old : drain()) add(old); seen[x % n] = x; } int main() { add(0); }",
    ]);
}

#[test]
fn what_only_looks_like_a_call_to_itself_is_left_alone() {
    let probing = |head: &str, call: &str| {
        format!("{head} {{ for (int v : next) {{ seen[v] = 1; if ({call}) return true; }} return false; }}")
    };
    let programs = [
        format!(
            "bool solve(int a, int b) {{ return a; }} {} int main() {{ solve(0); }}",
            probing("bool solve(int a)", "solve(a, v)")
        ),
        format!(
            "struct M {{}}; bool solve(int a) {{ return a; }} {} int main() {{ M m; solve(m); }}",
            probing("bool solve(M &m)", "solve(v)")
        ),
        format!(
            "struct A {{ bool solve(int) {{ return 1; }} }}; struct B {{ A a; {} }}; int main() {{ B b; b.solve(0); }}",
            probing("bool solve(int u)", "a.solve(v)")
        ),
        format!(
            "struct A {{ bool solve(int) {{ return 1; }} }}; struct B : A {{ {} }}; int main() {{ B b; b.solve(0); }}",
            probing("bool solve(int u)", "A::solve(v)")
        ),
        format!(
            "struct S {{ std::set<int> all; {} }}; int main() {{ S s; s.count(0); }}",
            probing("bool count(int u)", "all.count(v)")
        ),
        format!(
            "bool solve(int) {{ return 1; }} struct S {{ {} }}; int main() {{ S s; s.solve(0); }}",
            probing("bool solve(int u)", "::solve(v)")
        ),
        format!(
            "namespace a {{ bool solve(int) {{ return 1; }} }} {} int main() {{ solve(0); }}",
            probing("bool solve(int u)", "a::solve(v)")
        ),
        format!("{} int main() {{ solve(0); }}", probing("bool solve(Test solve)", "solve(v)")),
        format!(
            "{} int main() {{ solve(0); }}",
            probing("bool solve(int u)", "/* solve(v) */ puts(\"solve(v)\")")
        ),
        format!("{} int main() {{ /* solve(0); */ }}", probing("bool solve(int u)", "solve(v)")),
        format!(
            "#if 0\n{}\n#else\nbool solve(int) {{ return 1; }}\n#endif\nint main() {{ solve(0); }}",
            probing("bool solve(int u)", "solve(v)")
        ),
    ];
    expect(Clean, RULE, &programs.each_ref().map(String::as_str));
}

#[test]
fn doubtful_recursion_is_flagged_at_no_cost() {
    expect(Review, RULE, &[
        "int main() { while (!s.isEmpty()) { if (m.isValidLocation(n)) s.push(n); else s.pop(); } if (again) main(); }",
        "void f(int u) { a[u] = 1; for (int v : b[u]) f(v); } int main() { f(0); }",
        "bool printPath(int u) { seen[u] = 1; for (int v : next[u]) if (printPath(v)) return true; return false; }
         int main() { printPath(0); }",
        "struct Cell { bool solve() { seen[0] = 1; for (auto &next : all) if (next.solve()) return true; return false; } };
         int main() { Cell c; c.solve(); }",
        "bool dfs(int u) { seen[u] = 1; for (int v : next[u]) if (dfs(v)) return true; return false; }
         int main() {\n#ifndef __linux__\ndfs(0);\n#endif\n}",
    ]);
}

#[test]
fn mutual_recursion_across_files_names_both_functions_and_the_call() {
    let report = check(
        RULE,
        &[
            student(
                "a.cpp",
                "bool around(int);\nbool enter(int u) {\n seen[u] = 1;\n return around(u);\n}\nint main() { enter(0); }",
            ),
            student(
                "b.cpp",
                "bool enter(int);\nbool around(int u) { for (int v : next[u]) if (enter(v)) return 1; return 0; }",
            ),
        ],
    );
    assert_eq!(
        messages(&report),
        [
            "a.cpp:4 recursion: The search is recursive: `enter` calls itself through `around`. The assignment asks for a loop."
        ]
    );
}

#[test]
fn the_instructors_recursion_is_not_the_students() {
    let given =
        "bool dfs(int u) { seen[u] = 1; for (int v : next[u]) if (dfs(v)) return true; return false; }";
    let main = student("main.cpp", "#include \"given.h\"\nint main() { dfs(0); }");
    assert_eq!(outcome(&check(RULE, &[main.clone(), student("given.h", given)])), Broken);
    assert_eq!(outcome(&check(RULE, &[main, instructor("given.h", given)])), Clean);
}
