#include <cstdio>
int main(int, char **argv) {
    FILE *f = fopen(argv[1], "r");
    int R, C, s = -1, top = 0;
    fscanf(f, "%d %d", &R, &C);
    char *m = new char[R * C];
    int *pred = new int[R * C], *q = new int[R * C];
    for (int i = 0; i < R * C; i++) { fscanf(f, " %c", m + i); pred[i] = -1; if (m[i] == 'S') s = i; }
    if (s < 0) return 0;
    q[top++] = pred[s] = s;
    while (top > 0) {
        int u = q[--top];
        if (m[u] == 'F') {
            for (u = pred[u]; u != s; u = pred[u]) m[u] = '*';
            f = fopen(argv[2], "w");
            fprintf(f, "%d %d\n", R, C);
            for (int r = 0; r < R; r++) fprintf(f, "%.*s\n", C, m + r * C);
            return 0;
        }
        int nb[4] = {u >= C ? u - C : u, u % C ? u - 1 : u, u + C < R * C ? u + C : u, (u + 1) % C ? u + 1 : u};
        for (int v : nb)
            if (m[v] != '#' && pred[v] < 0) pred[v] = u, q[top++] = v;
    }
    puts("No path could be found!");
}
