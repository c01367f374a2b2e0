import sys

DIRS = [(-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)]
parts = open(sys.argv[1]).read().split()
R, C = int(parts[0]), int(parts[1])
flat = "".join(parts[2:])
grid = [list(flat[r * C:(r + 1) * C]) for r in range(R)]
if "S" in flat and "F" in flat:
    start, finish = divmod(flat.find("S"), C), divmod(flat.find("F"), C)
    parents = {start: None}
    level = [start]
    while level and finish not in parents:
        following = []
        for r, c in level:
            for dr, dc in DIRS:
                y, x = r + dr, c + dc
                if 0 <= y < R and 0 <= x < C and grid[y][x] != "#" and (y, x) not in parents:
                    parents[y, x] = (r, c)
                    following.append((y, x))
        level = following
    if finish in parents:
        r, c = parents[finish]
        while (r, c) != start:
            grid[r][c] = "*"
            r, c = parents[r, c]
        with open(sys.argv[2], "w") as f:
            f.write("%d %d\n" % (R, C))
            f.writelines("".join(row) + "\n" for row in grid)
