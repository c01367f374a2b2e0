"""Example submission: a correct search in one Python file."""

import sys

Location = tuple[int, int]
STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def search(unvisited: set[Location], start: Location, end: Location) -> list[Location]:
    path = [start]
    unvisited.discard(start)
    while path and path[-1] != end:
        row, col = path[-1]
        for down, right in STEPS:
            neighbor = (row + down, col + right)
            if neighbor in unvisited:
                unvisited.remove(neighbor)
                path.append(neighbor)
                break
        else:
            path.pop()
    return path


def main() -> None:
    numbers = [int(word) for word in sys.stdin.read().split()]
    *valid, start, end = zip(numbers[1::2], numbers[2::2], strict=True)
    path = search(set(valid), start, end)
    print("Solution found:" if path else "No solution found")
    for row, col in path:
        print(row, col)


if __name__ == "__main__":
    main()
