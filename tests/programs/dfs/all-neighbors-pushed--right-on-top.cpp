#include <cstdio>
#include <map>
typedef std::pair<int, int> pii;
std::map<pii, int> id;
pii where[20000];
int from[20000], pile[20000];
int get() {
    pii p;
    scanf("%d%d", &p.first, &p.second);
    int i = id.emplace(p, id.size() + 1).first->second;
    where[i] = p;
    return i;
}
void print(int i) {
    if (from[i] != i) print(from[i]);
    printf("%d %d\n", where[i].first, where[i].second);
}
int main() {
    int n, k = 0;
    scanf("%d", &n);
    while (n--) get();
    int s = get(), t = get();
    pile[k++] = from[s] = s;
    while (k && !from[t]) {
        int u = pile[--k];
        auto [r, c] = where[u];
        for (pii p : {pii(r - 1, c), pii(r, c - 1), pii(r + 1, c), pii(r, c + 1)}) {
            auto it = id.find(p);
            if (it != id.end() && !from[it->second]) from[pile[k++] = it->second] = u;
        }
    }
    if (from[t]) puts("Solution found:"), print(t);
    else puts("No solution found");
}
