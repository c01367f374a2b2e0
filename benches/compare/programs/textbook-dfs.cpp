// Depth-first search as a textbook writes it: streams, a stack and a hash set.
#include <cstdint>
#include <iostream>
#include <unordered_set>
#include <vector>

struct Entry {
    int row, col, direction;
};

static std::uint64_t key(int row, int col) { return std::uint64_t(unsigned(row)) << 32 | unsigned(col); }

int main() {
    std::ios::sync_with_stdio(false);
    int count;
    std::cin >> count;
    std::unordered_set<std::uint64_t> unvisited;
    for (int row, col; count > 0 && std::cin >> row >> col; count--) unvisited.insert(key(row, col));
    Entry start{}, end{};
    std::cin >> start.row >> start.col >> end.row >> end.col;

    const int rowStep[] = {0, 1, 0, -1}, colStep[] = {1, 0, -1, 0};
    std::vector<Entry> path{start};
    unvisited.erase(key(start.row, start.col));
    while (!path.empty() && (path.back().row != end.row || path.back().col != end.col)) {
        Entry &top = path.back();
        if (top.direction == 4) {
            path.pop_back();
            continue;
        }
        Entry next{top.row + rowStep[top.direction], top.col + colStep[top.direction], 0};
        top.direction++;
        if (unvisited.erase(key(next.row, next.col))) path.push_back(next);
    }

    std::cout << (path.empty() ? "No solution found\n" : "Solution found:\n");
    for (const Entry &entry : path) std::cout << entry.row << ' ' << entry.col << '\n';
}
