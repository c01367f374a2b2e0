// Example submission: checks only the array's ends, so a step east from a row's end lands on the next row.
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    int height, width, s = -1, f = -1;
    FILE *file = argc > 2 ? fopen(argv[1], "r") : NULL;
    if (file == NULL || fscanf(file, "%d%d", &height, &width) < 2) return 1;
    const int total = height * width, offsets[] = {-width, -1, width, 1};
    char *map = malloc(total);
    int *from = malloc(2 * total * sizeof(int)), *front = from + total, *back = front;
    for (int i = 0; i < total && fscanf(file, " %c", map + i) == 1; i++) {
        from[i] = -1;
        if (map[i] == 'S') s = i;
        if (map[i] == 'F') f = i;
    }
    fclose(file);

    if (s >= 0) *back++ = from[s] = s;
    for (; front < back; front++) {
        for (int k = 0; k < 4; k++) {
            const int n = *front + offsets[k];
            if (n >= 0 && n < total && map[n] != '#' && from[n] == -1) {
                from[n] = *front;
                *back++ = n;
            }
        }
    }

    if (f >= 0 && from[f] != -1) {
        for (int i = from[f]; i != s; i = from[i]) map[i] = '*';
        file = fopen(argv[2], "w");
        fprintf(file, "%d %d\n", height, width);
        for (int i = 0; i < total; i += width) fprintf(file, "%.*s\n", width, map + i);
        fclose(file);
    }
    free(from);
    free(map);
    return 0;
}
