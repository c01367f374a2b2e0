import sys
from collections import deque

data = open(sys.argv[1]).read().split()
rows, cols = int(data[0]), int(data[1])
tiles = dict(zip(((r, c) for r in range(rows) for c in range(cols)), "".join(data[2:])))
pending = deque(p for p, t in tiles.items() if t == "S")
visited = set(pending)
while pending:
    r, c = pending.popleft()
    if tiles[r, c] == "F":
        with open(sys.argv[2], "w") as result:
            result.write(f"{rows} {cols}\n")
            for i in range(rows):
                result.write("".join(tiles[i, j] for j in range(cols)) + "\n")
        break
    if tiles[r, c] == ".":
        tiles[r, c] = "*"
    for p in [(r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)]:
        if tiles.get(p) in (".", "F") and p not in visited:
            visited.add(p)
            pending.append(p)
