// Example submission: a correct search, in the course's four-file layout, with the headers left to the grader.
#include "maze-proj1.h"
#include "stack-proj1.h"

int main() {
    Maze maze;
    cin >> maze;

    LocationStack path;
    Location start = maze.getStartLocation();
    start.iterationBegin();
    path.push(start);

    while (!path.isEmpty() && !maze.isEndLocation(path.getTop())) {
        // The top is read-only, so it is taken off, turned and put back.
        Location current = path.getTop();
        path.pop();
        if (current.iterationDone()) {
            continue;
        }
        Location neighbor = current.iterationCurrent();
        current.iterationAdvance();
        path.push(current);
        if (maze.isValidLocation(neighbor) && !path.isOn(neighbor)) {
            neighbor.iterationBegin();
            path.push(neighbor);
        }
    }

    if (path.isEmpty()) {
        cout << "No solution found\n";
    } else {
        cout << "Solution found:\n" << path;
    }
    return 0;
}
