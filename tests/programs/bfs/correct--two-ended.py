import sys

h, w, *rest = open(sys.argv[1]).read().split()
n, g = int(w), list("".join(rest))
if "S" not in g or "F" not in g:
    sys.exit("Invalid maze.")
trees = [{g.index(ch): None} for ch in "SF"]
fronts = [list(t) for t in trees]
meet, turn = None, 0
while meet is None:
    if not fronts[turn]:
        sys.exit("No path could be found!")
    mine, grown = trees[turn], []
    for u in fronts[turn]:
        for v in (u + n, u - n, u + ((u + 1) % n != 0), u - (u % n != 0)):
            if 0 <= v < len(g) and g[v] != "#" and v not in mine:
                mine[v] = u
                grown.append(v)
    fronts[turn], turn = grown, 1 - turn
    meet = next((v for v in grown if v in trees[turn]), None)
for tree in trees:
    u = meet
    while u is not None:
        g[u] = "*" if g[u] == "." else g[u]
        u = tree[u]
with open(sys.argv[2], "w") as f:
    f.write(h + " " + w + "\n" + "".join(ch + "\n" * (i % n == n - 1) for i, ch in enumerate(g)))
