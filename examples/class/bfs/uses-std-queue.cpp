// Example submission: right answers from std::queue, where the course asks for a dynamic array.
#include <fstream>
#include <iostream>
#include <queue>

char *read_maze(char *filename, int *rows, int *cols) {
    std::ifstream file(filename);
    file >> *rows >> *cols;
    char *maze = new char[*rows * *cols];
    for (char *cell = maze; cell != maze + *rows * *cols; ++cell) file >> *cell;
    return maze;
}

void print_maze(char *maze, int rows, int cols) {
    for (int r = 0; r < rows; ++r) std::cout.write(&maze[r * cols], cols).put('\n');
}

void write_maze(char *filename, char *maze, int rows, int cols) {
    std::ofstream file(filename);
    file << rows << " " << cols << "\n";
    for (int r = 0; r < rows; ++r) file.write(&maze[r * cols], cols).put('\n');
}

int maze_search(char *maze, int rows, int cols) {
    int start = -1, finish = -1;
    for (int i = 0; i < rows * cols; ++i) {
        if (maze[i] == 'S') start = i;
        if (maze[i] == 'F') finish = i;
    }
    if (start < 0 || finish < 0) return -1;

    // The step that first entered each cell, or 0.
    int *entered_by = new int[rows * cols]();
    std::queue<int> frontier;
    for (frontier.push(start); !frontier.empty(); frontier.pop()) {
        const int at = frontier.front();
        const int steps[] = {-cols, -1, cols, 1};
        const bool inside[] = {at >= cols, at % cols != 0, at / cols != rows - 1, at % cols != cols - 1};
        for (int d = 0; d < 4; ++d) {
            const int to = at + steps[d];
            if (inside[d] && to != start && maze[to] != '#' && entered_by[to] == 0) {
                entered_by[to] = steps[d];
                frontier.push(to);
            }
        }
    }
    const bool reached = entered_by[finish] != 0;
    for (int at = finish - entered_by[finish]; reached && at != start; at -= entered_by[at]) maze[at] = '*';
    delete[] entered_by;
    return reached;
}

int main(int argc, char *argv[]) {
    if (argc != 3) return 1;
    int rows, cols;
    char *maze = read_maze(argv[1], &rows, &cols);
    if (maze_search(maze, rows, cols) == 1) {
        print_maze(maze, rows, cols);
        write_maze(argv[2], maze, rows, cols);
    }
    delete[] maze;
    return 0;
}
