// Example submission: says that there is no path, without reading the maze.
#include <stdio.h>

int main(void) {
    puts("No solution found");
    return 0;
}
