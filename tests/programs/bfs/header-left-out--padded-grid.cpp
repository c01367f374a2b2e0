#include <cstdio>
#include <cstring>
int main(int, char **argv) {
    freopen(argv[1], "r", stdin);
    int rows, cols, s = 0, f = 0;
    scanf("%d %d", &rows, &cols);
    int W = cols + 2, N = (rows + 2) * W;
    char *g = new char[N];
    memset(g, '#', N);
    for (int r = 1; r <= rows; r++)
        for (int i = r * W + 1; i <= r * W + cols; i++) {
            scanf(" %c", g + i);
            if (g[i] == 'S') s = i;
            if (g[i] == 'F') f = i;
        }
    if (!s || !f) return 0;
    int *from = new int[N](), *q = new int[N], *e = q, deltas[] = {-W, -1, W, 1};
    for (*e++ = from[s] = s; q < e; q++)
        for (int d : deltas)
            if (g[*q + d] != '#' && !from[*q + d]) from[*q + d] = *q, *e++ = *q + d;
    if (!from[f]) return 0;
    for (f = from[f]; f != s; f = from[f]) g[f] = '*';
    freopen(argv[2], "w", stdout);
    for (int r = 1; r <= rows; r++) printf("%.*s\n", cols, g + r * W + 1);
}
