import sys

z = [int(x) for x in sys.stdin.read().split()]
todo = {(z[i], z[i + 1]) for i in range(1, len(z) - 4, 2)}
path = [(z[-4], z[-3])]
todo.remove(path[0])
found = False
while path and not found:
    a, b = path[-1]
    for nxt in [(a, b + 1), (a + 1, b), (a, b - 1), (a - 1, b)]:
        if nxt in todo:
            todo.remove(nxt)
            path.append(nxt)
            found = nxt == (z[-2], z[-1])
            break
    else:
        path.pop()
if found:
    print("Solution found:")
    for a, b in path:
        print(a, b)
else:
    print("No solution found")
