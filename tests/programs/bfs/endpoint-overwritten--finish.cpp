#include <cstdio>
struct Cell { char ch; int from = -1; };
int main(int, char **argv) {
    int nr, nc, size = 0;
    FILE *io = fopen(argv[1], "r");
    fscanf(io, "%d%d", &nr, &nc);
    Cell *g = new Cell[nr * nc];
    int *work = new int[nr * nc];
    for (int i = 0; i < nr * nc; i++) {
        fscanf(io, " %c", &g[i].ch);
        if (g[i].ch == 'S') work[size++] = g[i].from = i;
    }
    int done = 0;
    for (; done < size && g[work[done]].ch != 'F'; done++) {
        int u = work[done];
        auto relax = [&](bool inside, int v) {
            if (inside && g[v].ch != '#' && g[v].from < 0) g[v].from = u, work[size++] = v;
        };
        relax(u / nc > 0, u - nc);
        relax(u % nc > 0, u - 1);
        relax(u / nc < nr - 1, u + nc);
        relax(u % nc < nc - 1, u + 1);
    }
    if (done == size) return 0;
    for (int u = work[done]; g[u].ch != 'S'; u = g[u].from) g[u].ch = '*';
    io = fopen(argv[2], "w");
    fprintf(io, "%d %d", nr, nc);
    for (int i = 0; i < nr * nc; i++) fprintf(io, "%s%c", i % nc ? "" : "\n", g[i].ch);
    fprintf(io, "\n");
}
