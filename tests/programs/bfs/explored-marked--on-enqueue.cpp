#include <cstdio>
int main(int, char **argv) {
    FILE *src = fopen(argv[1], "r");
    int H, W, in = 0, out = 0;
    fscanf(src, "%d %d", &H, &W);
    char *z = new char[H * W];
    int *ys = new int[H * W], *xs = new int[H * W];
    for (int y = 0; y < H; y++)
        for (int x = 0; x < W; x++)
            if (fscanf(src, " %c", &z[y * W + x]) && z[y * W + x] == 'S') ys[in] = y, xs[in++] = x;
    bool found = false;
    const int step[4][2] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
    for (; out < in && !found; out++)
        for (auto &s : step) {
            int y = ys[out] + s[0], x = xs[out] + s[1];
            if (y < 0 || x < 0 || y >= H || x >= W) continue;
            if (z[y * W + x] == 'F') { found = true; break; }
            if (z[y * W + x] == '.') z[y * W + x] = '*', ys[in] = y, xs[in++] = x;
        }
    if (!found) { puts("No path could be found!"); return 0; }
    FILE *dst = fopen(argv[2], "w");
    fprintf(dst, "%d %d\n", H, W);
    for (int y = 0; y < H; y++) fprintf(dst, "%.*s\n", W, z + y * W);
}
