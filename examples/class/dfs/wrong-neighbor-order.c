// Example submission: tries left before down, so it finds another path wherever the two compete.
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int row, col, direction, visited;
} Cell;

static const int ROW_STEP[4] = {0, 0, 1, -1};
static const int COL_STEP[4] = {1, -1, 0, 0};

static int compare(const void *left, const void *right) {
    const Cell *a = left, *b = right;
    return a->row != b->row ? a->row - b->row : a->col - b->col;
}

static Cell read_cell(void) {
    Cell cell = {0};
    if (scanf("%d %d", &cell.row, &cell.col) != 2) exit(1);
    return cell;
}

int main(void) {
    int count, depth = 0;
    if (scanf("%d", &count) != 1) return 1;
    Cell *cells = malloc(count * sizeof *cells);
    Cell **path = malloc(count * sizeof *path);
    for (int i = 0; i < count; i++) cells[i] = read_cell();
    qsort(cells, count, sizeof *cells, compare);
    Cell start = read_cell(), end = read_cell();

    path[depth++] = bsearch(&start, cells, count, sizeof *cells, compare);
    path[0]->visited = 1;
    while (depth > 0 && compare(path[depth - 1], &end) != 0) {
        Cell *top = path[depth - 1];
        if (top->direction == 4) {
            depth--;
            continue;
        }
        Cell wanted = {.row = top->row + ROW_STEP[top->direction], .col = top->col + COL_STEP[top->direction]};
        top->direction++;
        Cell *next = bsearch(&wanted, cells, count, sizeof *cells, compare);
        if (next && !next->visited) {
            next->visited = 1;
            path[depth++] = next;
        }
    }

    puts(depth > 0 ? "Solution found:" : "No solution found");
    for (int i = 0; i < depth; i++) printf("%d %d\n", path[i]->row, path[i]->col);
    free(path);
    free(cells);
    return 0;
}
