import sys
from heapq import heappop, heappush

rows, cols, *lines = open(sys.argv[1]).read().split()
w, grid = int(cols), list("".join(lines))
if "S" in grid and "F" in grid:
    start, goal = grid.index("S"), grid.index("F")
    closed, heap = {}, [(0, 0, start, start)]
    while heap and goal not in closed:
        _, minus_cost, u, parent = heappop(heap)
        if u in closed:
            continue
        closed[u] = parent
        for v in (u - w, u + w, u - (u % w > 0), u + (u % w < w - 1)):
            if 0 <= v < len(grid) and grid[v] != "#" and v not in closed:
                guess = abs(v // w - goal // w) + abs(v % w - goal % w)
                heappush(heap, (1 - minus_cost + guess, minus_cost - 1, v, u))
    u = closed.get(goal, start)
    while u != start:
        grid[u] = "*"
        u = closed[u]
with open(sys.argv[2], "w") as out:
    print(rows, cols, file=out)
    for i in range(0, len(grid), w):
        print("".join(grid[i:i + w]), file=out)
