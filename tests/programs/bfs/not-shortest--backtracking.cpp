#include <cstdio>
int main(int, char **argv) {
    freopen(argv[1], "r", stdin);
    int h, w, n = 0;
    scanf("%d%d", &h, &w);
    char *g = new char[h * w], *dir = new char[h * w]();
    int *path = new int[h * w];
    for (int i = 0; i < h * w; i++)
        if (scanf(" %c", &g[i]) && g[i] == 'S') path[n++] = i;
    while (n && g[path[n - 1]] != 'F') {
        int at = path[n - 1], d = dir[at]++, y = at / w, x = at % w;
        if (d == 4) { n--; continue; }
        if (d == 0) y--; else if (d == 1) x--; else if (d == 2) y++; else x++;
        if (y >= 0 && x >= 0 && y < h && x < w && g[y * w + x] != '#' && !dir[y * w + x]) path[n++] = y * w + x;
    }
    if (!n) return 0;
    for (int i = 1; i < n - 1; i++) g[path[i]] = '*';
    freopen(argv[2], "w", stdout);
    printf("%d %d\n", h, w);
    for (int i = 0; i < h * w; i++) { putchar(g[i]); if (i % w == w - 1) putchar('\n'); }
}
