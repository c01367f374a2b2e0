#include <cstdio>
int main(int, char **argv) {
    FILE *stream = fopen(argv[1], "r");
    int m, n, begin = -1, end = -1;
    fscanf(stream, "%d %d", &m, &n);
    char *a = new char[m * n];
    int *p = new int[m * n], *q = new int[m * n], qn = 0;
    for (int i = 0; i < m * n; i++) {
        fscanf(stream, " %c", &a[i]);
        p[i] = i;
        begin = a[i] == 'S' ? i : begin;
        end = a[i] == 'F' ? i : end;
    }
    if (begin < 0 || end < 0) return 0;
    q[qn++] = begin;
    for (int i = 0; i < qn; i++) {
        int u = q[i], vs[] = {u - n, u % n == 0 ? -1 : u - 1, u + n, u % n == n - 1 ? -1 : u + 1};
        for (int v : vs)
            if (v >= 0 && v < m * n && v != begin && a[v] != '#' && p[v] == v) p[v] = u, q[qn++] = v;
    }
    // An unreached finish is its own predecessor.
    for (int u = p[end]; u != begin; u = p[u]) a[u] = '*';
    stream = fopen(argv[2], "w");
    fprintf(stream, "%d %d\n", m, n);
    for (int i = 0; i < m; i++) fprintf(stream, "%.*s\n", n, a + i * n);
}
