#include <cstdio>
#include <set>
std::set<std::pair<int, int>> open;
int er, ec, R[20000], C[20000], len;
bool go(int r, int c) {
    if (!open.erase({r, c})) return false;
    R[len] = r, C[len] = c, len++;
    if (r == er && c == ec) return true;
    if (go(r - 1, c) || go(r + 1, c) || go(r, c - 1) || go(r, c + 1)) return true;
    len--;
    return false;
}
int main() {
    int n, r, c;
    scanf("%d", &n);
    while (n--) { scanf("%d%d", &r, &c); open.insert({r, c}); }
    scanf("%d%d%d%d", &r, &c, &er, &ec);
    if (!go(r, c)) { printf("No solution found\n"); return 0; }
    printf("Solution found:\n");
    for (int i = 0; i < len; i++) printf("%d %d\n", R[i], C[i]);
}
