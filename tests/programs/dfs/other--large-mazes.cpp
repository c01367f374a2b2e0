#include <cstdio>
const int MAX = 100;
int R[MAX], C[MAX], stored, seen[MAX], trail[MAX], depth, endRow, endCol;
bool visit(int r, int c) {
    int i = 0;
    while (i < stored && (R[i] != r || C[i] != c)) i++;
    if (i == stored || seen[i]++) return false;
    trail[depth++] = i;
    if ((r == endRow && c == endCol) || visit(r, c + 1) || visit(r + 1, c) || visit(r, c - 1) || visit(r - 1, c)) return true;
    depth--;
    return false;
}
int main() {
    int n, r, c;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d %d", &r, &c);
        if (stored < MAX) R[stored] = r, C[stored++] = c;
    }
    scanf("%d %d %d %d", &r, &c, &endRow, &endCol);
    puts(visit(r, c) ? "Solution found:" : "No solution found");
    for (int i = 0; i < depth; i++) printf("%d %d\n", R[trail[i]], C[trail[i]]);
}
