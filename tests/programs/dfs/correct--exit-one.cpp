#include <cstdio>
#include <set>
typedef std::pair<int, int> L;
std::set<L> valid, onStack;
L stack[20000];
int tried[20000];
int main() {
    int n, t = 0;
    L l, end;
    scanf("%d", &n);
    while (n--) scanf("%d %d", &l.first, &l.second), valid.insert(l);
    scanf("%d %d %d %d", &stack[0].first, &stack[0].second, &end.first, &end.second);
    onStack.insert(stack[0]);
    while (stack[t] != end) {
        l = stack[t];
        int d = tried[t]++;
        if (d == 4) {
            onStack.erase(l);
            if (t-- == 0) { puts("No solution found"); return 1; }
            continue;
        }
        (d % 2 ? l.first : l.second) += d < 2 ? 1 : -1;
        if (valid.count(l) && onStack.insert(l).second) stack[++t] = l, tried[t] = 0;
    }
    puts("Solution found:");
    for (int i = 0; i <= t; i++) printf("%d %d\n", stack[i].first, stack[i].second);
}
