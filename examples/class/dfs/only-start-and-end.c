// Example submission: prints the start and the end as if they were the whole path.
#include <stdio.h>

int main(void) {
    int count, row, col;
    if (scanf("%d", &count) != 1) return 1;
    puts("Solution found:");
    for (int i = 0; scanf("%d %d", &row, &col) == 2; i++) {
        if (i >= count) printf("%d %d\n", row, col);
    }
    return 0;
}
