// Example submission: correct I/O functions, in the course's three-file layout.
#include <fstream>
#include <iostream>

#include "maze_io.h"

static void put_maze(std::ostream &out, const char *maze, int rows, int cols) {
    out << rows << ' ' << cols << '\n';
    for (int row = 0; row < rows; row++) {
        out.write(maze + row * cols, cols) << '\n';
    }
}

char *read_maze(char *filename, int *rows, int *cols) {
    std::ifstream in(filename);
    if (!(in >> *rows >> *cols)) {
        return nullptr;
    }
    char *maze = new char[*rows * *cols];
    for (int cell = 0; cell < *rows * *cols; cell++) {
        in >> maze[cell];
    }
    return maze;
}

void print_maze(char *maze, int rows, int cols) { put_maze(std::cout, maze, rows, cols); }

void write_maze(char *filename, char *maze, int rows, int cols) {
    std::ofstream out(filename);
    put_maze(out, maze, rows, cols);
}
