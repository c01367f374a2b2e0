import sys

WALL = "X"
tokens = open(sys.argv[1]).read().split()
n, m = int(tokens[0]), int(tokens[1])
board = {(i // m, i % m): ch for i, ch in enumerate("".join(tokens[2:]))}
line = [p for p in board if board[p] == "S"]
source = dict.fromkeys(line)
for r, c in line:
    if board[r, c] == "F":
        p = source[r, c]
        while board[p] != "S":
            # Only free cells are drawn on, so the walls stay and the stars have gaps.
            board[p] = board[p].replace(".", "*")
            p = source[p]
        with open(sys.argv[2], "w") as fh:
            print(f"{n} {m}", *("".join(board[i, j] for j in range(m)) for i in range(n)), sep="\n", file=fh)
        break
    for p in ((r - 1, c), (r, c - 1), (r + 1, c), (r, c + 1)):
        if p in board and board[p] != WALL and p not in source:
            source[p] = (r, c)
            line.append(p)
