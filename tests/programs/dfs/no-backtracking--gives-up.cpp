#include <cstdio>
#include <set>
int rows[20000], cols[20000];
int main() {
    int n, r, c, endR, endC, length = 0;
    std::set<std::pair<int, int>> ahead;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) { scanf("%d %d", &r, &c); ahead.insert(std::make_pair(r, c)); }
    scanf("%d %d %d %d", &r, &c, &endR, &endC);
    while (true) {
        ahead.erase({r, c});
        rows[length] = r;
        cols[length++] = c;
        if (r == endR && c == endC) break;
        if (ahead.count({r, c + 1})) c++;
        else if (ahead.count({r + 1, c})) r++;
        else if (ahead.count({r, c - 1})) c--;
        else if (ahead.count({r - 1, c})) r--;
        else { puts("No solution found"); return 0; }
    }
    puts("Solution found:");
    for (int i = 0; i < length; i++) printf("%d %d\n", rows[i], cols[i]);
}
