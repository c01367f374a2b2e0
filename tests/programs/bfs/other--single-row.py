import sys

stuff = open(sys.argv[1]).read().split()
rows, cols = int(stuff[0]), int(stuff[1])
maze = list("".join(stuff[2:]))
if rows <= 1 or "S" not in maze or "F" not in maze:
    print("Error occurred during search!")
    sys.exit()
explored = [maze.index("S")]
pred = {explored[0]: -1}
for at in explored:
    r, c = divmod(at, cols)
    for r2, c2 in [(r - 1, c), (r, c - 1), (r + 1, c), (r, c + 1)]:
        to = r2 * cols + c2
        if 0 <= r2 < rows and 0 <= c2 < cols and maze[to] != "#" and to not in pred:
            pred[to] = at
            explored.append(to)
if maze.index("F") in pred:
    at = pred[maze.index("F")]
    while pred[at] != -1:
        maze[at] = "*"
        at = pred[at]
    with open(sys.argv[2], "w") as o:
        print(rows, cols, file=o)
        for r in range(rows):
            print(*maze[r * cols:(r + 1) * cols], sep="", file=o)
