// Provided by the course. Do not change this file: grading uses the course's copy.
#ifndef LOCATION_PROJ1_H
#define LOCATION_PROJ1_H

#include <iostream>

using namespace std;

// A cell of the maze, which can also step through its four neighbours.
class Location {
public:
    Location();

    // Starts again from the first direction, RIGHT.
    void iterationBegin();
    // The neighbour in the current direction.
    Location iterationCurrent() const;
    // Turns to the next direction. The coordinates stay as they are.
    void iterationAdvance();
    // Whether all four directions have been used.
    bool iterationDone() const;

    // Compares the coordinates and ignores the direction.
    bool operator==(const Location &loc) const;

    // Writes "row col", with no newline.
    friend ostream &operator<<(ostream &os, const Location &loc);
    // Reads the row, then the column.
    friend istream &operator>>(istream &is, Location &loc);

    // RIGHT is col + 1, DOWN is row + 1, LEFT is col - 1 and UP is row - 1.
    enum { RIGHT, DOWN, LEFT, UP, DONE };

protected:
    int row, col;
    // One of the five values above.
    unsigned int nextDirection;
};

#endif
