#include <cstdio>
char *maze;
int *queue, *previous, rows, cols, head, tail;
void offer(int cell, int from) {
    if (cell < 0 || cell >= rows * cols) return;
    if (maze[cell] == '#' || previous[cell] != -1) return;
    previous[cell] = from;
    queue[tail++] = cell;
}
int main(int, char *argv[]) {
    FILE *in = fopen(argv[1], "r");
    fscanf(in, "%d %d", &rows, &cols);
    maze = new char[rows * cols], queue = new int[rows * cols], previous = new int[rows * cols];
    int start = -1, finish = -1;
    for (int i = 0; i < rows * cols; i++) {
        fscanf(in, " %c", &maze[i]);
        previous[i] = -1;
        if (maze[i] == 'S') start = i;
        if (maze[i] == 'F') finish = i;
    }
    if (start == -1 || finish == -1) return 0;
    for (offer(start, start); head < tail; head++) {
        int c = queue[head];
        offer(c - cols, c), offer(c - 1, c), offer(c + cols, c), offer(c + 1, c);
    }
    if (previous[finish] == -1) return 0;
    for (int c = previous[finish]; c != start; c = previous[c]) maze[c] = '*';
    FILE *out = fopen(argv[2], "w");
    fprintf(out, "%d %d\n", rows, cols);
    for (int r = 0; r < rows; r++) { fwrite(maze + r * cols, 1, cols, out); fputc('\n', out); }
}
