// Provided by the course. Do not change this file: grading uses the course's copy.
#ifndef MAZE_PROJ1_H
#define MAZE_PROJ1_H

#include <iostream>
#include <cassert>
#include "location-proj1.h"

using namespace std;

// The locations that may be visited, with the start and the end.
class Maze {
public:
    Maze();
    ~Maze();

    Location getStartLocation() const;
    bool isValidLocation(const Location &loc) const;
    bool isEndLocation(const Location &loc) const;

    // Reads a count, that many valid locations, the start and the end.
    friend istream &operator>>(istream &is, Maze &m);

protected:
    // A maze owns its array, so it must not be copied.
    Maze(const Maze &) { assert(false); }
    const Maze &operator=(const Maze &) { assert(false); return *this; }

    int validLocationCount;
    Location *validLocations;
    Location startLocation, endLocation;
};

#endif
