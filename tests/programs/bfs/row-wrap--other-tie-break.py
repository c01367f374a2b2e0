import sys
from collections import deque


def search(cells, width):
    start = cells.index("S")
    link = [None] * len(cells)
    link[start] = start
    frontier = deque([start])
    while frontier:
        here = frontier.popleft()
        if cells[here] == "F":
            while link[here] != start:
                here = link[here]
                cells[here] = "*"
            return True
        for there in (here + 1, here + width, here - 1, here - width):
            if there in range(len(cells)) and link[there] is None and cells[there] in ".F":
                link[there] = here
                frontier.append(there)
    return False


height, width, *body = open(sys.argv[1]).read().split()
cells, w = [ch for part in body for ch in part], int(width)
if "S" in cells and search(cells, w):
    text = ["".join(cells[i:i + w]) for i in range(0, len(cells), w)]
    open(sys.argv[2], "w").write("\n".join([height + " " + width] + text) + "\n")
