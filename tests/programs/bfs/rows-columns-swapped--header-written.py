import sys


def solve(g, w):
    s, f = g.index("S"), g.index("F")
    nxt, ring = {f: f}, [f]
    for u in ring:
        for v in (u - w, u + w, u - 1 if u % w else -1, u + 1 if (u + 1) % w else -1):
            if 0 <= v < len(g) and g[v] != "#" and v not in nxt:
                nxt[v] = u
                ring.append(v)
    if s not in nxt:
        return False
    while nxt[s] != f:
        s = nxt[s]
        g[s] = "*"
    return True


items = open(sys.argv[1]).read().split()
height, width = int(items[0]), int(items[1])
grid = list("".join(items[2:]))
if {"S", "F"} <= set(grid) and solve(grid, width):
    with open(sys.argv[2], "w") as out:
        out.write(f"{width} {height}\n")
        for y in range(height):
            out.write("".join(grid[y * width:][:width]) + "\n")
