// Example submission: a correct search in one C file, which spreads from the finish and so breaks ties its own way.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int mark_path(char *grid, int rows, int cols) {
    const char *start = strchr(grid, 'S'), *finish = strchr(grid, 'F');
    if (!start || !finish) return 0;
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

int main(int argc, char **argv) {
    int rows, cols;
    FILE *in = argc == 3 ? fopen(argv[1], "r") : NULL;
    if (!in || fscanf(in, "%d %d", &rows, &cols) != 2) return 1;
    char *grid = calloc(rows * cols + 1, 1);
    for (int i = 0; i < rows * cols && fscanf(in, " %c", &grid[i]) == 1; i++) continue;
    fclose(in);

    if (mark_path(grid, rows, cols)) {
        FILE *out = fopen(argv[2], "w");
        fprintf(out, "%d %d\n", rows, cols);
        for (int row = 0; row < rows; row++) fprintf(out, "%.*s\n", cols, grid + row * cols);
        fclose(out);
    }
    free(grid);
    return 0;
}
