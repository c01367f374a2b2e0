// Example submission: a correct search with dynamic arrays, in the course's three-file layout.
#include <iostream>

#include "maze_io.h"

const int NONE = -1;

static int find_cell(const char *maze, int size, char wanted) {
    for (int cell = 0; cell < size; cell++) {
        if (maze[cell] == wanted) {
            return cell;
        }
    }
    return NONE;
}

int maze_search(char *maze, int rows, int cols) {
    const int size = rows * cols;
    const int start = find_cell(maze, size, 'S');
    const int finish = find_cell(maze, size, 'F');
    if (start == NONE || finish == NONE) {
        return -1;
    }

    int *queue = new int[size];
    int *predecessor = new int[size];
    for (int cell = 0; cell < size; cell++) {
        predecessor[cell] = NONE;
    }
    int head = 0, tail = 0;
    queue[tail++] = start;
    predecessor[start] = start;

    const int row_step[4] = {-1, 0, 1, 0};
    const int col_step[4] = {0, -1, 0, 1};
    while (head < tail && predecessor[finish] == NONE) {
        const int cell = queue[head++];
        for (int direction = 0; direction < 4; direction++) {
            const int row = cell / cols + row_step[direction];
            const int col = cell % cols + col_step[direction];
            if (row < 0 || row >= rows || col < 0 || col >= cols) {
                continue;
            }
            const int next = row * cols + col;
            if (maze[next] != '#' && predecessor[next] == NONE) {
                predecessor[next] = cell;
                queue[tail++] = next;
            }
        }
    }

    const bool found = predecessor[finish] != NONE;
    if (found) {
        for (int cell = predecessor[finish]; cell != start; cell = predecessor[cell]) {
            maze[cell] = '*';
        }
    }
    delete[] queue;
    delete[] predecessor;
    return found ? 1 : 0;
}

int main(int argc, char *argv[]) {
    if (argc < 3) {
        std::cerr << "usage: maze INPUT OUTPUT\n";
        return 1;
    }
    int rows = 0, cols = 0;
    char *maze = read_maze(argv[1], &rows, &cols);
    if (maze == nullptr) {
        std::cerr << "cannot read " << argv[1] << '\n';
        return 1;
    }

    const int result = maze_search(maze, rows, cols);
    if (result == 1) {
        std::cout << "Path successfully found!\n";
        print_maze(maze, rows, cols);
        write_maze(argv[2], maze, rows, cols);
    } else if (result == 0) {
        std::cout << "No path could be found!\n";
    } else {
        std::cout << "Error occurred during search!\n";
    }
    delete[] maze;
    return 0;
}
