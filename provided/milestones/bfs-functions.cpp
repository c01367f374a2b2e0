// Test driver for the BFS functions. A case is the name of a function and then a maze.
#include <iostream>
#include <algorithm>
#include <cctype>
#include <cstdio>
#include <fstream>
#include <string>

#include <unistd.h>

#include "maze_io.h"

// A weak definition gives way to the student's, and lets the I/O functions be graded before there is one.
__attribute__((weak)) int maze_search(char *, int, int) {
    std::cerr << "int maze_search(char *maze, int rows, int cols) is not defined\n";
    _exit(1);
}

namespace {

char MAZE_FILE[] = "milestone-maze.txt";
const char PRINTED_FILE[] = "milestone-printed.txt";

struct Grid {
    int rows = 0, cols = 0;
    char *cells = nullptr;
};

Grid read_grid() {
    Grid grid;
    std::cin >> grid.rows >> grid.cols;
    grid.cells = new char[grid.rows * grid.cols + 1]();
    for (int i = 0; i < grid.rows * grid.cols; i++) std::cin >> grid.cells[i];
    return grid;
}

void report_rows(const char *label, const Grid &grid) {
    for (int row = 0; row < grid.rows; row++) {
        std::cout << label << ' ' << std::string(grid.cells + row * grid.cols, grid.cols) << '\n';
    }
}

// Sends standard output to a file during a call, whether the student uses cout or printf.
template <class Call>
void capturing_output(Call call) {
    const int original = dup(STDOUT_FILENO);
    std::FILE *file = std::fopen(PRINTED_FILE, "w");
    dup2(fileno(file), STDOUT_FILENO);
    call();
    std::cout.flush();
    std::fflush(stdout);
    dup2(original, STDOUT_FILENO);
}

// The handout does not fix spacing, so only the other characters count.
std::string without_spaces(std::string line) {
    line.erase(std::remove_if(line.begin(), line.end(), [](unsigned char c) { return std::isspace(c); }), line.end());
    return line;
}

void check_read_maze() {
    std::ofstream(MAZE_FILE) << (std::cin >> std::ws).rdbuf();
    Grid grid;
    capturing_output([&] { grid.cells = read_maze(MAZE_FILE, &grid.rows, &grid.cols); });
    std::cout << "read_maze sets rows to " << grid.rows << " and cols to " << grid.cols << std::endl;
    if (grid.cells == nullptr) {
        std::cout << "read_maze returns null\n";
    } else {
        report_rows("read_maze returns the row", grid);
    }
}

// Nor does it say whether print_maze shows the size or a title, so only lines of maze characters count.
void check_print_maze() {
    const Grid grid = read_grid();
    capturing_output([&] { print_maze(grid.cells, grid.rows, grid.cols); });
    std::ifstream printed(PRINTED_FILE);
    for (std::string line; std::getline(printed, line);) {
        line = without_spaces(line);
        if (!line.empty() && line.find_first_not_of(".#SF*") == std::string::npos) {
            std::cout << "print_maze prints the row " << line << '\n';
        }
    }
}

void check_write_maze() {
    const Grid grid = read_grid();
    capturing_output([&] { write_maze(MAZE_FILE, grid.cells, grid.rows, grid.cols); });
    // The end of the program would flush a file that the student left open.
    std::fflush(nullptr);
    std::ifstream file(MAZE_FILE);
    int rows = 0, cols = 0;
    if (!file) {
        std::cout << "write_maze makes no file\n";
    } else if (file >> rows >> cols) {
        std::cout << "write_maze writes the size " << rows << ' ' << cols << '\n';
    } else {
        std::cout << "write_maze does not start the file with the size\n";
    }
    file.clear();
    for (std::string line; std::getline(file, line);) {
        line = without_spaces(line);
        if (!line.empty()) std::cout << "write_maze writes the row " << line << '\n';
    }
}

// A case with a path must have only one shortest path. After a failed search the grid may hold anything.
void check_maze_search() {
    const Grid grid = read_grid();
    int result = 0;
    capturing_output([&] { result = maze_search(grid.cells, grid.rows, grid.cols); });
    std::cout << "maze_search returns " << result << '\n';
    if (result == 1) report_rows("maze_search leaves the row", grid);
}

}  // namespace

int main() {
    std::string function;
    std::cin >> function;
    if (function == "read_maze") {
        check_read_maze();
    } else if (function == "print_maze") {
        check_print_maze();
    } else if (function == "write_maze") {
        check_write_maze();
    } else if (function == "maze_search") {
        check_maze_search();
    } else {
        std::cerr << "the case names an unknown function: " << function << '\n';
        return 2;
    }
    return 0;
}
