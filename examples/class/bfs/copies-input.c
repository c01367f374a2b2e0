// Example submission: copies the maze to the output file without marking anything.
#include <stdio.h>

int main(int argc, char **argv) {
    if (argc != 3 || !freopen(argv[1], "r", stdin) || !freopen(argv[2], "w", stdout)) return 1;
    for (int byte = getchar(); byte != EOF; byte = getchar()) putchar(byte);
    return 0;
}
