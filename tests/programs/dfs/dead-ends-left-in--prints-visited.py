import sys

values = [int(t) for t in sys.stdin.read().split()]
pairs = list(zip(values[1::2], values[2::2]))
end = pairs.pop()
stack = [pairs.pop()]
valid = set(pairs)
visited = {}
while stack:
    r, c = stack.pop()
    if (r, c) in visited or (r, c) not in valid:
        continue
    visited[r, c] = True
    if (r, c) == end:
        break
    stack.extend([(r - 1, c), (r, c - 1), (r + 1, c), (r, c + 1)])
if end in visited:
    print("Solution found:")
    for r, c in visited:
        print(r, c)
else:
    print("No solution found")
