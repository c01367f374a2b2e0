import sys

tok = iter(sys.stdin.read().split())
def loc():
    return int(next(tok)), int(next(tok))
maze = {loc() for _ in range(int(next(tok)))}
start, end = loc(), loc()
parent = {}
todo = [(start, None)]
while todo and end not in parent:
    here, came = todo.pop()
    if here in parent or here not in maze:
        continue
    parent[here] = came
    r, c = here
    # Pushed in the handout's order, and so popped in the opposite one.
    todo += [((r, c + 1), here), ((r + 1, c), here), ((r, c - 1), here), ((r - 1, c), here)]
if end not in parent:
    print("No solution found")
else:
    lines = []
    while end is not None:
        lines.append("%d %d" % end)
        end = parent[end]
    print("Solution found:", *lines[::-1], sep="\n")
