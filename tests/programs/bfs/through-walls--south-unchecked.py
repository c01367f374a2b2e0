import sys

header_rows, header_cols, *rest = open(sys.argv[1]).read().split()
cols = int(header_cols)
maze = list("".join(rest))
if maze.count("S") == 1 and maze.count("F") == 1:
    queue = [maze.index("S")]
    pred = {queue[0]: None}

    def add(cell, source):
        if cell not in pred:
            pred[cell] = source
            queue.append(cell)

    for cur in queue:
        if cur >= cols and maze[cur - cols] != "#":
            add(cur - cols, cur)
        if cur % cols > 0 and maze[cur - 1] != "#":
            add(cur - 1, cur)
        if cur + cols < len(maze):
            add(cur + cols, cur)
        if cur % cols < cols - 1 and maze[cur + 1] != "#":
            add(cur + 1, cur)
    cur = pred.get(maze.index("F"))
    if cur is not None:
        while pred[cur] is not None:
            maze[cur] = "*"
            cur = pred[cur]
        with open(sys.argv[2], "w") as out:
            print(header_rows, header_cols, file=out)
            for i, ch in enumerate(maze, 1):
                out.write(ch if i % cols else ch + "\n")
