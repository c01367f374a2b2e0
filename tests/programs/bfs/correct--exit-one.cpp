#include <cstdio>
int main(int, char **argv) {
    FILE *f = fopen(argv[1], "r");
    int R, C, S = -1, F = -1;
    fscanf(f, "%d %d", &R, &C);
    char *m = new char[R * C];
    for (int i = 0; i < R * C; i++) {
        fscanf(f, " %c", &m[i]);
        if (m[i] == 'S') S = i;
        else if (m[i] == 'F') F = i;
    }
    if (S < 0 || F < 0) { fputs("bad maze\n", stderr); return 2; }
    int *dist = new int[R * C](), *q = new int[R * C], n = 0;
    auto side = [&](int u, int k) {
        int r = u / C + (k == 0) - (k == 2), c = u % C + (k == 1) - (k == 3);
        return r < 0 || r >= R || c < 0 || c >= C || m[r * C + c] == '#' ? u : r * C + c;
    };
    dist[q[n++] = S] = 1;
    for (int i = 0; i < n; i++)
        for (int k = 0; k < 4; k++)
            if (int v = side(q[i], k); !dist[v]) dist[q[n++] = v] = dist[q[i]] + 1;
    if (!dist[F]) { puts("unsolvable"); return 1; }
    for (int u = F, k = 0; dist[u] > 2; k = (k + 1) % 4)
        if (dist[side(u, k)] == dist[u] - 1) m[u = side(u, k)] = '*';
    f = fopen(argv[2], "w");
    fprintf(f, "%d %d\n", R, C);
    for (int r = 0; r < R; r++) fprintf(f, "%.*s\n", C, m + r * C);
}
