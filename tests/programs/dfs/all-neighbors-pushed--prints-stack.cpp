#include <cstdio>
#include <set>
using Cell = std::pair<int, int>;
Cell stk[20000];
int main() {
    std::set<Cell> notYet;
    Cell c, end;
    int n, height = 0;
    scanf("%d", &n);
    while (n--) { scanf("%d %d", &c.first, &c.second); notYet.insert(c); }
    scanf("%d %d %d %d", &c.first, &c.second, &end.first, &end.second);
    stk[height++] = c;
    notYet.erase(c);
    while (height > 0 && stk[height - 1] != end) {
        c = stk[height - 1];
        Cell around[4] = {{c.first, c.second + 1}, {c.first + 1, c.second}, {c.first, c.second - 1}, {c.first - 1, c.second}};
        bool moved = false;
        for (Cell a : around)
            if (notYet.erase(a)) { stk[height++] = a; moved = true; }
        if (!moved) height--;
    }
    puts(height ? "Solution found:" : "No solution found");
    for (int i = 0; i < height; i++) printf("%d %d\n", stk[i].first, stk[i].second);
}
