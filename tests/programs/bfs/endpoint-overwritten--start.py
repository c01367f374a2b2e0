import sys
from collections import deque

with open(sys.argv[1]) as f:
    rows, cols = map(int, f.readline().split())
    chars = "".join(f.read().split())
maze = [list(chars[i * cols:i * cols + cols]) for i in range(rows)]
if "S" not in chars:
    sys.exit(0)
q = deque([divmod(chars.index("S"), cols)])
prev = {q[0]: None}
while q:
    r, c = q.popleft()
    if maze[r][c] == "F":
        node = prev[r, c]
        while node is not None:
            maze[node[0]][node[1]] = "*"
            node = prev[node]
        with open(sys.argv[2], "w") as f:
            print(rows, cols, file=f)
            print("\n".join(map("".join, maze)), file=f)
        break
    for nr, nc in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
        if nr in range(rows) and nc in range(cols) and maze[nr][nc] != "#" and (nr, nc) not in prev:
            prev[nr, nc] = r, c
            q.append((nr, nc))
