#include <cstdio>
#include <map>
int main() {
    const int dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};
    std::map<std::pair<int, int>, int> turns;
    static std::pair<int, int> s[20000];
    std::pair<int, int> p, end;
    int n, size = 1;
    for (scanf("%d", &n); n > 0; n--) { scanf("%d %d", &p.first, &p.second); turns[p] = 0; }
    scanf("%d %d %d %d", &s[0].first, &s[0].second, &end.first, &end.second);
    while (size && s[size - 1] != end) {
        p = s[size - 1];
        if (turns[p] == 4) { size--; continue; }
        int d = ++turns[p] % 4;  // advances before it looks
        p.first += dr[d];
        p.second += dc[d];
        if (turns.count(p) && turns[p] == 0) s[size++] = p;
    }
    puts(size ? "Solution found:" : "No solution found");
    for (int i = 0; i < size; i++) printf("%d %d\n", s[i].first, s[i].second);
}
