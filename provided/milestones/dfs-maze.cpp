// Test driver for Maze. A case is a list of commands; `maze` sets up the maze that the later ones use.
#include "dfs-support.h"

#include <set>

#include "maze-proj1.h"

using namespace milestone;

namespace {

struct OpenMaze : Maze {
    void fill() {
        cin >> validLocationCount;
        validLocations = new Location[validLocationCount];
        for (int i = 0; i < validLocationCount; i++) validLocations[i] = read_location();
        startLocation = read_location();
        endLocation = read_location();
    }

    // The order of the locations, and whether duplicates are kept, is the student's choice.
    void report_contents() const {
        set<string> distinct;
        for (int i = 0; i < validLocationCount; i++) distinct.insert(coordinates(validLocations[i]));
        cout << "operator>> stores the valid locations";
        for (const string &location : distinct) cout << ' ' << location;
        cout << "\noperator>> stores the start " << coordinates(startLocation) << "\noperator>> stores the end "
             << coordinates(endLocation) << endl;
    }

    bool has_array() const { return validLocations != nullptr; }
};

void report_destruction(const string &text) {
    istringstream in(text);
    const long before = live_blocks;
    OpenMaze &maze = construct<OpenMaze>(Memory::Zeroed);
    in >> maze;
    const bool had_array = maze.has_array();
    maze.~OpenMaze();
    cout << "~Maze() frees the array that operator>> made: " << truth(had_array && live_blocks == before) << endl;
}

}  // namespace

int main() {
    OpenMaze &maze = construct<OpenMaze>(Memory::Zeroed);
    for (string command; cin >> command;) {
        if (command == "maze") {
            maze.fill();
        } else if (command == "getStartLocation") {
            cout << "getStartLocation() returns " << coordinates(maze.getStartLocation()) << endl;
        } else if (command == "isValidLocation" || command == "isEndLocation") {
            const Location location = read_location();
            const bool answer =
                command == "isValidLocation" ? maze.isValidLocation(location) : maze.isEndLocation(location);
            cout << command << coordinates(location) << " returns " << truth(answer) << endl;
        } else if (command == "operator>>") {
            istringstream in(rest_of_line());
            OpenMaze &fresh = construct<OpenMaze>(Memory::Zeroed);
            in >> fresh;
            fresh.report_contents();
        } else if (command == "operator>>result") {
            report_input_result<Maze>(construct<OpenMaze>(Memory::Zeroed));
        } else if (command == "Maze") {
            construct<Maze>(Memory::Dirty).~Maze();
            cout << "Maze() makes a maze that can be destroyed without being read" << endl;
        } else if (command == "~Maze") {
            report_destruction(rest_of_line());
        } else {
            return unknown_command(command);
        }
    }
    return 0;
}
