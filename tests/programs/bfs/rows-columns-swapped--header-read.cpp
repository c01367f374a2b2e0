#include <cstdio>
int width, height;
int idx(int x, int y) { return y * width + x; }
int main(int, char **argv) {
    FILE *f = fopen(argv[1], "r");
    fscanf(f, "%d %d", &width, &height);
    int n = width * height, qs = 0, goal = -1;
    char *map = new char[n];
    int *q = new int[n], *par = new int[n];
    for (int i = 0; i < n; i++) {
        fscanf(f, " %c", &map[i]);
        par[i] = map[i] == 'S' ? i : -1;
        if (map[i] == 'S') q[qs++] = i;
        if (map[i] == 'F') goal = i;
    }
    for (int i = 0; i < qs; i++)
        for (int d = 0; d < 4; d++) {
            int x = q[i] % width + (d == 3) - (d == 1), y = q[i] / width + (d == 2) - (d == 0);
            if (x < 0 || y < 0 || x >= width || y >= height || map[idx(x, y)] == '#' || par[idx(x, y)] >= 0) continue;
            par[idx(x, y)] = q[i];
            q[qs++] = idx(x, y);
        }
    if (goal < 0 || par[goal] < 0) return 0;
    for (int i = par[goal]; map[i] != 'S'; i = par[i]) map[i] = '*';
    f = fopen(argv[2], "w");
    fprintf(f, "%d %d\n", width, height);
    for (int y = 0; y < height; y++) fprintf(f, "%.*s\n", width, map + idx(0, y));
}
