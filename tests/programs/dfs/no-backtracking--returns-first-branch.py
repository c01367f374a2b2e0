import sys

sys.setrecursionlimit(50000)
ints = list(map(int, sys.stdin.read().split()))
everything = list(zip(ints[1::2], ints[2::2]))
valid = set(everything[:ints[0]])
path = {}


def walk(cell):
    path[cell] = None
    if cell == everything[-1]:
        return True
    for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        step = (cell[0] + dr, cell[1] + dc)
        if step in valid and step not in path:
            return walk(step)
    return False


if walk(everything[-2]):
    print("Solution found:")
    print("\n".join("{} {}".format(*cell) for cell in path))
else:
    print("No solution found")
