import heapq
import sys

t = open(sys.argv[1]).read().split()
rows, cols = int(t[0]), int(t[1])
g = {divmod(i, cols): ch for i, ch in enumerate("".join(t[2:]))}
where = {ch: p for p, ch in g.items()}
if "S" in where and "F" in where:
    s, f = where["S"], where["F"]
    came = {s: None}
    heap = [(0, s)]
    while heap and f not in came:
        _, (r, c) = heapq.heappop(heap)
        for p in (r - 1, c), (r, c - 1), (r + 1, c), (r, c + 1):
            if g.get(p, "#") != "#" and p not in came:
                came[p] = (r, c)
                heapq.heappush(heap, (abs(p[0] - f[0]) + abs(p[1] - f[1]), p))
    if f in came:
        p = came[f]
        while p != s:
            g[p] = "*"
            p = came[p]
        with open(sys.argv[2], "w") as o:
            o.write(f"{rows} {cols}\n")
            for r in range(rows):
                o.write("".join(g[r, c] for c in range(cols)) + "\n")
