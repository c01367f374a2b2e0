#include <cstdio>
struct Item { int r, c, parent; };
int main(int, char **argv) {
    FILE *fp = fopen(argv[1], "r");
    int n, m, count = 0;
    fscanf(fp, "%d %d", &n, &m);
    char **a = new char *[n];
    bool *seen = new bool[n * m]();
    Item *items = new Item[n * m];
    for (int r = 0; r < n; r++) {
        a[r] = new char[m + 1]();
        for (int c = 0; c < m; c++) {
            fscanf(fp, " %c", &a[r][c]);
            if (a[r][c] == 'S') items[count++] = {r, c, -1}, seen[r * m + c] = true;
        }
    }
    for (int i = 0; i < count; i++) {
        if (a[items[i].r][items[i].c] == 'F') {
            for (int k = items[i].parent; k > 0; k = items[k].parent) a[items[k].r][items[k].c] = '*';
            fp = fopen(argv[2], "w");
            fprintf(fp, "%d %d\n", n, m);
            for (int r = 0; r < n; r++) fprintf(fp, "%s\n", a[r]);
            break;
        }
        for (int r = items[i].r - 1; r <= items[i].r + 1; r++)
            for (int c = items[i].c - 1; c <= items[i].c + 1; c++)
                if (r >= 0 && r < n && c >= 0 && c < m && a[r][c] != '#' && !seen[r * m + c])
                    seen[r * m + c] = true, items[count++] = {r, c, i};
    }
}
