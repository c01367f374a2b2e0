#include <cstdio>
enum { RIGHT, DOWN, LEFT, UP, DONE };
struct Loc {
    int row, col, dir;
    bool operator==(const Loc &o) const { return row == o.row && col == o.col; }
    Loc current() const {
        Loc n = {row, col, RIGHT};
        if (dir == RIGHT) n.col++;
        if (dir == DOWN) n.row--;
        if (dir == LEFT) n.col--;
        if (dir == UP) n.row++;
        return n;
    }
};
Loc cells[20000], st[20000], goal;
bool used[20000];
int n, top;
bool claim(Loc l) {
    for (int i = 0; i < n; i++)
        if (cells[i].row == l.row && cells[i].col == l.col) return used[i] ? false : used[i] = true;
    return false;
}
int main() {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d %d", &cells[i].row, &cells[i].col);
    scanf("%d %d %d %d", &st[0].row, &st[0].col, &goal.row, &goal.col);
    claim(st[0]);
    while (top >= 0 && !(st[top] == goal)) {
        if (st[top].dir == DONE) { top--; continue; }
        Loc next = st[top].current();
        st[top].dir++;
        if (claim(next)) st[++top] = next;
    }
    if (top < 0) puts("No solution found");
    else puts("Solution found:");
    for (int i = 0; i <= top; i++) printf("%d %d\n", st[i].row, st[i].col);
}
