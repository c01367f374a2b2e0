import sys

pieces = open(sys.argv[1]).read().split()
cols = int(pieces[1])
joined = "".join(pieces[2:])
maze = [list(joined[i:i + cols]) for i in range(0, len(joined), cols)]
if "S" in joined and "F" in joined:
    found = [divmod(joined.index("S"), cols)]
    before = {found[0]: None}
    for r, c in found:
        for i, j in (r, c - 1), (r, c + 1), (r - 1, c), (r + 1, c):
            if -1 < i < len(maze) and -1 < j < cols and maze[i][j] != "#" and (i, j) not in before:
                before[i, j] = (r, c)
                found.append((i, j))
    spot = before.get(divmod(joined.index("F"), cols))
    while spot and before[spot]:
        maze[spot[0]][spot[1]] = "*"
        spot = before[spot]
with open(sys.argv[2], "w") as out:
    out.write("\n".join("".join(row) for row in maze))
