import sys

data = list(map(int, sys.stdin.read().split()))
pts = list(zip(data[1::2], data[2::2]))
valid, start, end = set(pts[:-2]), pts[-2], pts[-1]
# Thinks of a location as (x, y), so "right" changes the first number.
moves = [(1, 0), (0, 1), (-1, 0), (0, -1)]
stack, seen = [[start, 0]], {start}
while stack and stack[-1][0] != end:
    (x, y), d = stack[-1]
    if d == 4:
        stack.pop()
        continue
    stack[-1][1] += 1
    n = (x + moves[d][0], y + moves[d][1])
    if n in valid and n not in seen:
        seen.add(n)
        stack.append([n, 0])
if stack:
    print("Solution found:")
    for (x, y), _ in stack:
        print(x, y)
else:
    print("No solution found")
