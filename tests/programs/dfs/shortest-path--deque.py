import sys
from collections import deque

it = map(int, sys.stdin.read().split())
next(it)
*cells, start, goal = zip(it, it)
cells = set(cells)
prev = {start: start}
q = deque([start])
while q:
    r, c = q.popleft()
    for p in ((r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)):
        if p in cells and p not in prev:
            prev[p] = (r, c)
            q.append(p)
if goal not in prev:
    print("No solution found")
    sys.exit()
path = deque([goal])
while path[0] != start:
    path.appendleft(prev[path[0]])
print("Solution found:")
for p in path:
    print(*p)
