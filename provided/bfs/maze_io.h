// Reading and writing mazes. A maze is one array of rows * cols characters, row after row.
#ifndef MAZE_IO_H
#define MAZE_IO_H

// Reads "rows cols" and the grid from a file, into an array made with new[] that the caller frees.
char *read_maze(char *filename, int *rows, int *cols);

// Prints "rows cols" and the grid on standard output.
void print_maze(char *maze, int rows, int cols);

// Writes "rows cols" and the grid to a file.
void write_maze(char *filename, char *maze, int rows, int cols);

#endif
