#include <cstdio>
int rows, cols;
bool inside(int r, int c) { return r >= 0 && c >= 0 && r < rows && c < rows && c < cols; }
int main(int, char **argv) {
    FILE *h = fopen(argv[1], "r");
    fscanf(h, "%d %d", &rows, &cols);
    const int total = rows * cols;
    char *grid = new char[total];
    int *line = new int[total], *came = new int[total](), used = 0;
    for (int k = 0; k < total; k++) {
        fscanf(h, " %c", grid + k);
        if (grid[k] == 'S') line[used++] = k;
    }
    for (int k = 0; k < used; k++) {
        int r = line[k] / cols, c = line[k] % cols, to[4][2] = {{r - 1, c}, {r, c - 1}, {r + 1, c}, {r, c + 1}};
        if (grid[line[k]] == 'F') {
            for (int p = came[line[k]] - 1; grid[p] != 'S'; p = came[p] - 1) grid[p] = '*';
            h = fopen(argv[2], "w");
            fprintf(h, "%d %d\n", rows, cols);
            for (r = 0; r < rows; r++) fprintf(h, "%.*s\n", cols, grid + r * cols);
            return 0;
        }
        for (auto &t : to) {
            int p = t[0] * cols + t[1];
            if (inside(t[0], t[1]) && !came[p] && (grid[p] == '.' || grid[p] == 'F')) came[p] = line[k] + 1, line[used++] = p;
        }
    }
}
