// Breadth-first search as a textbook writes it: streams, a queue and an array of predecessors.
#include <fstream>
#include <iostream>
#include <queue>
#include <vector>

int main(int, char **argv) {
    std::ios::sync_with_stdio(false);
    std::ifstream in(argv[1]);
    int rows, cols, start = -1, finish = -1;
    in >> rows >> cols;
    std::vector<char> maze(rows * cols);
    for (int at = 0; at < rows * cols; at++) {
        in >> maze[at];
        if (maze[at] == 'S') start = at;
        if (maze[at] == 'F') finish = at;
    }

    const int rowStep[] = {-1, 0, 1, 0}, colStep[] = {0, -1, 0, 1};
    std::vector<int> predecessor(rows * cols, -1);
    std::queue<int> waiting;
    predecessor[start] = start;
    waiting.push(start);
    for (; !waiting.empty() && predecessor[finish] < 0; waiting.pop()) {
        for (int direction = 0; direction < 4; direction++) {
            int row = waiting.front() / cols + rowStep[direction], col = waiting.front() % cols + colStep[direction];
            if (row < 0 || row >= rows || col < 0 || col >= cols) continue;
            int next = row * cols + col;
            if (maze[next] == '#' || predecessor[next] >= 0) continue;
            predecessor[next] = waiting.front();
            waiting.push(next);
        }
    }
    if (predecessor[finish] < 0) {
        std::cout << "No path could be found!\n";
        return 0;
    }
    for (int at = predecessor[finish]; at != start; at = predecessor[at]) maze[at] = '*';

    std::ofstream file(argv[2]);
    std::cout << "Path successfully found!\n";
    for (std::ostream *out : {&std::cout, static_cast<std::ostream *>(&file)}) {
        *out << rows << ' ' << cols << '\n';
        for (int row = 0; row < rows; row++) {
            for (int col = 0; col < cols; col++) *out << maze[row * cols + col];
            *out << '\n';
        }
    }
}
