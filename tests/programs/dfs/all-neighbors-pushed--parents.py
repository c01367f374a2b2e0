import sys

raw = sys.stdin.read().split()
locs = [(int(r), int(c)) for r, c in zip(raw[1::2], raw[2::2])]
grid, source, target = set(locs[:-2]), locs[-2], locs[-1]
pred = {source: None}
stack = [source]
while stack:
    node = stack.pop()
    if node == target:
        break
    for dr, dc in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
        nb = (node[0] + dr, node[1] + dc)
        if nb in grid and nb not in pred:
            pred[nb] = node
            stack.append(nb)
if target in pred:
    path = []
    while target:
        path.append(target)
        target = pred[target]
    print("Solution found:")
    for r, c in path[::-1]:
        print(r, c)
else:
    print("No solution found")
