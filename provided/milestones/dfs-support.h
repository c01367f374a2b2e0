// Shared by the DFS milestone drivers. Each driver sets up and inspects objects through their protected
// members, so that a case calls only the method it is named for.
#ifndef DFS_SUPPORT_H
#define DFS_SUPPORT_H

#include <iostream>
#include <cstdlib>
#include <cstring>
#include <new>
#include <sstream>
#include <string>

#include "location-proj1.h"

namespace milestone {

// A derived class may name its base's protected members, and the pointers then work on any Location.
struct LocationFields : Location {
    static constexpr auto ROW = &LocationFields::row;
    static constexpr auto COL = &LocationFields::col;
    static constexpr auto DIRECTION = &LocationFields::nextDirection;
};

inline Location read_location(istream &in = cin) {
    Location location;
    in >> location.*LocationFields::ROW >> location.*LocationFields::COL;
    location.*LocationFields::DIRECTION = Location::RIGHT;
    return location;
}

inline string coordinates(const Location &location) {
    return "(" + to_string(location.*LocationFields::ROW) + ", " + to_string(location.*LocationFields::COL) + ")";
}

inline const char *const DIRECTION_NAMES[] = {"RIGHT", "DOWN", "LEFT", "UP", "DONE"};

// Reads "row col DIRECTION".
inline Location read_facing() {
    Location location = read_location();
    string name;
    cin >> name;
    for (unsigned direction = Location::RIGHT; direction <= Location::DONE; direction++) {
        if (name == DIRECTION_NAMES[direction]) location.*LocationFields::DIRECTION = direction;
    }
    return location;
}

inline string facing(const Location &location) {
    const unsigned direction = location.*LocationFields::DIRECTION;
    return coordinates(location) + " facing " +
           (direction <= Location::DONE ? DIRECTION_NAMES[direction] : to_string(direction));
}

inline const char *truth(bool value) { return value ? "true" : "false"; }

inline string rest_of_line() {
    string line;
    getline(cin >> ws, line);
    return line;
}

// The words of a text, with one space between them.
inline string words(const string &text) {
    istringstream in(text);
    string joined;
    for (string word; in >> word;) joined += (joined.empty() ? "" : " ") + word;
    return joined;
}

// What operator<< writes to a stream that is not cout.
template <class T>
string written(const T &value) {
    ostringstream out;
    out << value;
    return out.str();
}

template <class T>
void report_output_result(const T &value) {
    ostringstream out;
    cout << "operator<< returns its stream: " << truth(&(out << value) == &out) << endl;
}

template <class T>
void report_input_result(T &value) {
    istringstream in(rest_of_line());
    cout << "operator>> returns its stream: " << truth(&(in >> value) == &in) << endl;
}

// Zeroed memory hides a constructor's omissions from the other methods' cases; dirty memory shows them.
enum class Memory : unsigned char { Zeroed = 0, Dirty = 0xAB };

// The object is never destroyed unless a case asks, so a faulty destructor fails only its own cases.
template <class T>
T &construct(Memory memory) {
    return *new (memset(malloc(sizeof(T)), static_cast<int>(memory), sizeof(T))) T;
}

// Blocks from new or new[] that have not been deleted.
inline long live_blocks = 0;

inline int unknown_command(const string &command) {
    cerr << "the case has an unknown command: " << command << endl;
    return 2;
}

}  // namespace milestone

// The array forms call these. A program may define them only once, so only the driver includes this file.
void *operator new(size_t size) {
    void *block = malloc(size == 0 ? 1 : size);
    if (block == nullptr) throw bad_alloc();
    milestone::live_blocks++;
    return block;
}

void operator delete(void *block) noexcept {
    if (block != nullptr) milestone::live_blocks--;
    free(block);
}

void operator delete(void *block, size_t) noexcept { operator delete(block); }

#endif
