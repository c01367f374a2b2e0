// Example submission: a correct Location class, in the course's four-file layout.
#include "location-proj1.h"

Location::Location() : row(0), col(0), nextDirection(DONE) {}

void Location::iterationBegin() { nextDirection = RIGHT; }

Location Location::iterationCurrent() const {
    Location neighbor = *this;
    switch (nextDirection) {
        case RIGHT: neighbor.col++; break;
        case DOWN: neighbor.row++; break;
        case LEFT: neighbor.col--; break;
        case UP: neighbor.row--; break;
    }
    return neighbor;
}

void Location::iterationAdvance() { nextDirection++; }

bool Location::iterationDone() const { return nextDirection >= DONE; }

bool Location::operator==(const Location &loc) const { return row == loc.row && col == loc.col; }

ostream &operator<<(ostream &os, const Location &loc) { return os << loc.row << ' ' << loc.col; }

istream &operator>>(istream &is, Location &loc) { return is >> loc.row >> loc.col; }
