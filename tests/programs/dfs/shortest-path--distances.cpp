#include <cstdio>
#include <map>
using Pos = std::pair<int, int>;
const int DR[] = {-1, 1, 0, 0}, DC[] = {0, 0, -1, 1};
Pos line[20000];
int main() {
    std::map<Pos, int> dist;
    Pos p;
    int n, back = 1;
    scanf("%d", &n);
    for (; n; n--) { scanf("%d %d", &p.first, &p.second); dist[p] = -1; }
    scanf("%d %d %d %d", &p.first, &p.second, &line[0].first, &line[0].second);
    dist[line[0]] = 0;
    for (int front = 0; front < back; front++)
        for (int d = 0; d < 4; d++) {
            Pos q(line[front].first + DR[d], line[front].second + DC[d]);
            if (dist.count(q) && dist[q] < 0) dist[q] = dist[line[front]] + 1, line[back++] = q;
        }
    if (dist[p] < 0) return puts("No solution found"), 0;
    puts("Solution found:");
    for (int left = dist[p]; left >= 0; left--) {
        printf("%d %d\n", p.first, p.second);
        for (int d = 0; d < 4; d++) {
            Pos q(p.first + DR[d], p.second + DC[d]);
            if (dist.count(q) && dist[q] == left - 1) { p = q; break; }
        }
    }
}
