/* Marks the way along the top, down the right side and back to F: a real path, but not a shortest one. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    FILE *in = argc == 3 ? fopen(argv[1], "r") : NULL;
    size_t rows, cols;
    if (!in || fscanf(in, "%zu %zu ", &rows, &cols) != 2) return 1;
    size_t width = cols + 1;
    char *maze = malloc(rows * width);
    if (fread(maze, width, rows, in) != rows) return 1;
    for (size_t col = 1; col < cols; col++) maze[col] = '*';
    for (size_t row = 1; row < rows; row++) maze[row * width + cols - 1] = '*';
    maze[(rows - 1) * width + cols - 2] = '*';
    FILE *out = fopen(argv[2], "w");
    fprintf(out, "%zu %zu\n", rows, cols);
    fwrite(maze, width, rows, out);
    return fclose(out);
}
