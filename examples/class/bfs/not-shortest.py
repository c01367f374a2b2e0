"""Example submission: takes cells from the wrong end of its queue, so paths wander."""

import sys

with open(sys.argv[1]) as source:
    height, width, *lines = source.read().split()
rows, cols = int(height), int(width)
# A border of walls saves checking bounds.
wide = cols + 1
cells = "".join(lines)
grid = list("".join(cells[r * cols : (r + 1) * cols] + "#" for r in range(rows)))
grid += "#" * wide
if "S" not in grid or "F" not in grid:
    sys.exit()

start, finish = grid.index("S"), grid.index("F")
parent = {start: start}
queue = [start]
while queue and finish not in parent:
    at = queue.pop()
    for near in (at - wide, at - 1, at + wide, at + 1):
        if grid[near] != "#" and near not in parent:
            parent[near] = at
            queue.append(near)

if finish in parent:
    at = parent[finish]
    while at != start:
        grid[at] = "*"
        at = parent[at]
    with open(sys.argv[2], "w") as out:
        print(rows, cols, file=out)
        for r in range(rows):
            print("".join(grid[r * wide : r * wide + cols]), file=out)
