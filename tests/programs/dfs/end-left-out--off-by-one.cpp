#include <cstdio>
#include <set>
int row[20000], col[20000], way[20000];
int main() {
    std::set<std::pair<int, int>> unseen;
    int total, a, b, top = 0;
    scanf("%d", &total);
    for (int i = 0; i < total; ++i) scanf("%d %d", &a, &b), unseen.emplace(a, b);
    scanf("%d %d %d %d", row, col, &a, &b);
    unseen.erase({row[0], col[0]});
    while (top > -1) {
        if (row[top] == a && col[top] == b) {
            printf("Solution found:\n");
            for (int i = 0; i < top; ++i) printf("%d %d\n", row[i], col[i]);
            return 0;
        }
        int w = way[top]++;
        row[top + 1] = row[top] + (w == 1) - (w == 3);
        col[top + 1] = col[top] + (w == 0) - (w == 2);
        if (w > 3) --top;
        else if (unseen.erase({row[top + 1], col[top + 1]})) way[++top] = 0;
    }
    printf("No solution found\n");
}
