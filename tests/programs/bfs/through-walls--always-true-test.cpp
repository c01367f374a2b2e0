#include <cstdio>
#include <cstring>
int main(int, char **argv) {
    int rows, cols;
    FILE *file = fopen(argv[1], "r");
    fscanf(file, "%d %d", &rows, &cols);
    char *maze = new char[rows * cols + 1]();
    for (int i = 0; i < rows * cols; i++) fscanf(file, " %c", maze + i);
    if (!strchr(maze, 'S') || !strchr(maze, 'F')) return 0;
    int s = strchr(maze, 'S') - maze, f = strchr(maze, 'F') - maze;
    int *bfsq = new int[rows * cols], *p = new int[rows * cols], lo = 0, hi = 0;
    memset(p, -1, sizeof(int) * rows * cols);
    p[s] = bfsq[hi++] = s;
    int dy[] = {-1, 0, 1, 0}, dx[] = {0, -1, 0, 1};
    for (; lo != hi; lo++)
        for (int k = 0; k < 4; k++) {
            int y = bfsq[lo] / cols + dy[k], x = bfsq[lo] % cols + dx[k], i = y * cols + x;
            if (y < 0 || y >= rows || x < 0 || x >= cols || p[i] != -1) continue;
            if (maze[i] != '#' || maze[i] != 'S') p[i] = bfsq[lo], bfsq[hi++] = i;
        }
    while ((f = p[f]) != s) maze[f] = '*';
    file = fopen(argv[2], "w");
    fprintf(file, "%d %d\n", rows, cols);
    for (int y = 0; y < rows; y++) fprintf(file, "%.*s\n", cols, &maze[y * cols]);
}
