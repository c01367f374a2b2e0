// Example submission: right answers from a recursive search, which the course forbids.
#include <iostream>
#include <set>
#include <vector>

using Location = std::pair<int, int>;

struct Maze {
    std::set<Location> unvisited;
    Location start, end;
};

struct LocationStack {
    std::vector<Location> entries;
};

static bool search(Maze &maze, LocationStack &path, Location here) {
    if (maze.unvisited.erase(here) == 0) {
        return false;
    }
    path.entries.push_back(here);
    const auto [row, col] = here;
    if (here == maze.end || search(maze, path, {row, col + 1}) || search(maze, path, {row + 1, col}) ||
        search(maze, path, {row, col - 1}) || search(maze, path, {row - 1, col})) {
        return true;
    }
    path.entries.pop_back();
    return false;
}

int main() {
    Maze maze;
    int count = 0;
    std::cin >> count;
    for (Location valid; count > 0 && std::cin >> valid.first >> valid.second; count--) {
        maze.unvisited.insert(valid);
    }
    std::cin >> maze.start.first >> maze.start.second >> maze.end.first >> maze.end.second;

    LocationStack path;
    std::cout << (search(maze, path, maze.start) ? "Solution found:\n" : "No solution found\n");
    for (const auto &[row, col] : path.entries) {
        std::cout << row << ' ' << col << '\n';
    }
    return 0;
}
