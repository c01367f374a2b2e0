import sys

f = list(map(int, sys.stdin.read().split()))
unused = {(f[i], f[i + 1]) for i in range(1, 2 * f[0], 2)}
stack = [tuple(f[-4:-2])]
unused -= {stack[0]}
log = []
while stack:
    y, x = stack[-1]
    log.append(f"{y} {x}")
    if [y, x] == f[-2:]:
        break
    for dy, dx in (0, 1), (1, 0), (0, -1), (-1, 0):
        if (y + dy, x + dx) in unused:
            unused.remove((y + dy, x + dx))
            stack.append((y + dy, x + dx))
            break
    else:
        stack.pop()
print("Solution found:\n" + "\n".join(log) if stack else "No solution found")
