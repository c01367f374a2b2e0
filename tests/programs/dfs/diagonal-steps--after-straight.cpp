#include <cstdio>
#include <set>
struct Frame { int r, c, next; } frames[20000];
int offsets[8][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, -1}, {-1, 1}};
int main() {
    std::set<std::pair<int, int>> floor;
    int n, x, y;
    scanf("%d", &n);
    while (n-- > 0 && scanf("%d %d", &x, &y) == 2) floor.insert({x, y});
    Frame *f = frames + 1;
    scanf("%d %d %d %d", &f->r, &f->c, &x, &y);
    floor.erase({f->r, f->c});
    while (f != frames && !(f->r == x && f->c == y)) {
        if (f->next == 8) { --f; continue; }
        Frame g = {f->r + offsets[f->next][0], f->c + offsets[f->next][1], 0};
        f->next++;
        if (floor.erase({g.r, g.c})) *++f = g;
    }
    puts(f == frames ? "No solution found" : "Solution found:");
    for (Frame *g = frames + 1; g <= f; g++) printf("%d %d\n", g->r, g->c);
}
