#include <cstdio>
#include <set>
std::set<std::pair<int, int>> maze;
std::pair<int, int> path[20000], target;
int steps = 0;
bool explore(std::pair<int, int> p) {
    if (maze.find(p) == maze.end()) return false;
    maze.erase(p);
    path[steps++] = p;
    if (p == target) return true;
    int dr[4] = {0, 1, 0, -1}, dc[4] = {1, 0, -1, 0};
    for (int d = 0; d < 4; d++)
        if (explore({p.first + dr[d], p.second + dc[d]})) return true;
    return false;
}
int main() {
    int n;
    scanf("%d", &n);
    std::pair<int, int> p;
    for (int i = 0; i <= n; i++) {
        scanf("%d %d", &p.first, &p.second);
        if (i < n) maze.insert(p);
    }
    scanf("%d %d", &target.first, &target.second);
    if (explore(p)) {
        puts("Solution found:");
        for (int i = 0; i < steps; i++) printf("%d %d\n", path[i].first, path[i].second);
    } else {
        puts("No solution found");
    }
}
