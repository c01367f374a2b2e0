// Example submission: right answers, but it reads past the maze when S or F is missing and leaks when there is no path.
#include <fstream>
#include <iostream>

using namespace std;

char *read_maze(char *filename, int *rows, int *cols) {
    ifstream input(filename);
    input >> *rows >> *cols;
    int count = *rows * *cols;
    char *maze = new char[count];
    for (int i = 0; i < count; i++) input >> maze[i];
    return maze;
}

static void show(ostream &output, const char *maze, int rows, int cols) {
    output << rows << " " << cols;
    for (int i = 0; i < rows * cols; i += cols) output.put('\n').write(maze + i, cols);
    output << endl;
}

void print_maze(char *maze, int rows, int cols) { show(cout, maze, rows, cols); }

void write_maze(char *filename, char *maze, int rows, int cols) {
    ofstream output(filename);
    show(output, maze, rows, cols);
}

static int locate(const char *maze, int count, char letter) {
    int i = 0;
    while (maze[i] != letter && i < count) i++;  // Reads first and checks the bound second.
    return i;
}

int maze_search(char *maze, int rows, int cols) {
    int count = rows * cols;
    int start = locate(maze, count, 'S'), finish = locate(maze, count, 'F');
    if (start == count || finish == count) return -1;

    int *waiting = new int[count];
    int *before = new int[count];
    for (int i = 0; i < count; i++) before[i] = -1;
    int taken = 0, added = 1;
    waiting[0] = before[start] = start;
    while (before[finish] == -1) {
        if (taken == added) return 0;  // Leaves without freeing either array.
        int cell = waiting[taken++], r = cell / cols, c = cell % cols;
        int neighbors[4] = {r > 0 ? cell - cols : cell, c > 0 ? cell - 1 : cell, r + 1 < rows ? cell + cols : cell,
                            c + 1 < cols ? cell + 1 : cell};
        for (int neighbor : neighbors) {
            if (before[neighbor] != -1 || maze[neighbor] == '#') continue;
            before[neighbor] = cell;
            waiting[added++] = neighbor;
        }
    }
    for (int cell = before[finish]; cell != start; cell = before[cell]) maze[cell] = '*';
    delete[] before;
    delete[] waiting;
    return 1;
}

int main(int argc, char **argv) {
    if (argc < 3) return 1;
    int rows = 0, cols = 0;
    char *maze = read_maze(argv[1], &rows, &cols);
    int outcome = maze_search(maze, rows, cols);
    if (outcome == 1) write_maze(argv[2], maze, rows, cols);
    if (outcome != -1) print_maze(maze, rows, cols);
    delete[] maze;
    return 0;
}
