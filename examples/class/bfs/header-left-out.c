// Example submission: marks a shortest path, but leaves "rows cols" out of the file.
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    char symbol;
    int row, col, previous;
} Square;

int main(int argc, char **argv) {
    int rows, cols, first = 0, last = 0;
    if (argc != 3 || !freopen(argv[1], "r", stdin) || scanf("%d %d", &rows, &cols) != 2) return 1;
    Square *squares = malloc(sizeof(Square) * rows * cols);
    int *line = malloc(sizeof(int) * rows * cols);
    for (int i = 0; i < rows * cols; i++) {
        squares[i] = (Square){'#', i / cols, i % cols, -1};
        if (scanf(" %c", &squares[i].symbol) == 1 && squares[i].symbol == 'S') line[last++] = squares[i].previous = i;
    }

    for (; first < last && squares[line[first]].symbol != 'F'; first++) {
        const Square here = squares[line[first]];
        for (int side = 0; side < 4; side++) {
            const int row = here.row + (side == 2) - (side == 0), col = here.col + (side == 3) - (side == 1);
            if (row < 0 || row == rows || col < 0 || col == cols) continue;
            Square *there = &squares[row * cols + col];
            if (there->symbol != '#' && there->previous < 0) {
                there->previous = line[first];
                line[last++] = row * cols + col;
            }
        }
    }

    if (first < last && freopen(argv[2], "w", stdout)) {
        for (int i = squares[line[first]].previous; i != line[0]; i = squares[i].previous) squares[i].symbol = '*';
        for (int i = 0; i < rows * cols; i++) printf(squares[i].col == cols - 1 ? "%c\n" : "%c", squares[i].symbol);
    }
    free(line);
    free(squares);
    return 0;
}
