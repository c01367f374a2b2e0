// Example submission: a correct search in one C file, which spreads from the finish and so breaks ties its own way.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int maze_search(char *grid, int rows, int cols) {
    const char *start = strchr(grid, 'S'), *finish = strchr(grid, 'F');
    if (!start || !finish) return -1;
    const int size = rows * cols, from = start - grid, to = finish - grid;
    int *toward = malloc(size * sizeof *toward), *queue = malloc(size * sizeof *queue);
    for (int i = 0; i < size; i++) toward[i] = -1;

    int length = 0;
    queue[length++] = toward[to] = to;
    for (int head = 0; head < length; head++) {
        const int at = queue[head], col = at % cols;
        const int around[4] = {col + 1 < cols ? at + 1 : -1, at + cols, col > 0 ? at - 1 : -1, at - cols};
        for (int i = 0; i < 4; i++) {
            const int next = around[i];
            if (next < 0 || next >= size || grid[next] == '#' || toward[next] >= 0) continue;
            toward[next] = at;
            queue[length++] = next;
        }
    }

    const int found = toward[from] >= 0;
    for (int at = toward[from]; found && at != to; at = toward[at]) grid[at] = '*';
    free(queue);
    free(toward);
    return found;
}

char *read_maze(char *filename, int *rows, int *cols) {
    FILE *in = fopen(filename, "r");
    if (!in) return NULL;
    char *grid = fscanf(in, "%d %d", rows, cols) == 2 ? calloc(*rows * *cols + 1, 1) : NULL;
    for (int i = 0; grid && i < *rows * *cols && fscanf(in, " %c", &grid[i]) == 1; i++) continue;
    fclose(in);
    return grid;
}

static void put_maze(FILE *out, const char *grid, int rows, int cols) {
    fprintf(out, "%d %d\n", rows, cols);
    for (int row = 0; row < rows; row++) fprintf(out, "%.*s\n", cols, grid + row * cols);
}

void print_maze(char *grid, int rows, int cols) { put_maze(stdout, grid, rows, cols); }

void write_maze(char *filename, char *grid, int rows, int cols) {
    FILE *out = fopen(filename, "w");
    put_maze(out, grid, rows, cols);
    fclose(out);
}

int main(int argc, char **argv) {
    int rows, cols;
    char *grid = argc == 3 ? read_maze(argv[1], &rows, &cols) : NULL;
    if (!grid) return 1;
    if (maze_search(grid, rows, cols) == 1) {
        print_maze(grid, rows, cols);
        write_maze(argv[2], grid, rows, cols);
    }
    free(grid);
    return 0;
}
