#include <cstdio>
#include <set>
struct P {
    int x, y;
    bool operator<(const P &o) const { return y != o.y ? y < o.y : x < o.x; }
};
P read() { P p; scanf("%d %d", &p.y, &p.x); return p; }
P path[20000];
int main() {
    int n, k = 0;
    scanf("%d", &n);
    std::set<P> m;
    while (n-- > 0) m.insert(read());
    path[0] = read();
    P e = read();
    m.erase(path[0]);
    while (k >= 0 && (path[k] < e || e < path[k])) {
        P a = path[k], b;
        if (m.erase(b = {a.x + 1, a.y}) || m.erase(b = {a.x, a.y + 1}) || m.erase(b = {a.x - 1, a.y}) ||
            m.erase(b = {a.x, a.y - 1}))
            path[++k] = b;
        else
            k--;
    }
    printf(k < 0 ? "No solution found\n" : "Solution found:\n");
    for (int i = 0; i <= k; i++) printf("%d %d\n", path[i].x, path[i].y);
}
