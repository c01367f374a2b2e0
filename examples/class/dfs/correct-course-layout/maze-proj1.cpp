// Example submission: a correct Maze class, in the course's four-file layout.
#include "maze-proj1.h"

Maze::Maze() : validLocationCount(0), validLocations(NULL) {}

Maze::~Maze() { delete[] validLocations; }

Location Maze::getStartLocation() const { return startLocation; }

bool Maze::isValidLocation(const Location &loc) const {
    for (int i = 0; i < validLocationCount; i++) {
        if (validLocations[i] == loc) {
            return true;
        }
    }
    return false;
}

bool Maze::isEndLocation(const Location &loc) const { return endLocation == loc; }

istream &operator>>(istream &is, Maze &m) {
    is >> m.validLocationCount;
    delete[] m.validLocations;
    m.validLocations = new Location[m.validLocationCount];
    for (int i = 0; i < m.validLocationCount; i++) {
        is >> m.validLocations[i];
    }
    return is >> m.startLocation >> m.endLocation;
}
