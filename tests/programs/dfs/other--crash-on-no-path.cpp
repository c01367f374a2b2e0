#include <cstdio>
#include <set>
struct Entry { std::pair<int, int> loc; int dir; Entry *under; };
int main() {
    std::set<std::pair<int, int>> pool;
    std::pair<int, int> v, last;
    int n;
    scanf("%d", &n);
    while (n--) { scanf("%d %d", &v.first, &v.second); pool.insert(v); }
    scanf("%d %d %d %d", &v.first, &v.second, &last.first, &last.second);
    pool.erase(v);
    Entry *top = new Entry{v, 0, nullptr};
    while (top->loc != last) {  // never asks whether the stack is empty
        int d = top->dir++;
        v = {top->loc.first + (d == 1 ? 1 : d == 3 ? -1 : 0), top->loc.second + (d == 0 ? 1 : d == 2 ? -1 : 0)};
        if (d >= 4) top = top->under;
        else if (pool.erase(v)) top = new Entry{v, 0, top};
    }
    Entry *flipped = nullptr;
    for (; top; top = top->under) flipped = new Entry{top->loc, 0, flipped};
    puts("Solution found:");
    for (; flipped; flipped = flipped->under) printf("%d %d\n", flipped->loc.first, flipped->loc.second);
}
