import sys

COMPASS = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
d = [int(s) for s in sys.stdin.read().split()]
remaining = set(zip(d[1:-4:2], d[2:-4:2]))
way = [(d[-4], d[-3])]
while way and way[-1] != (d[-2], d[-1]):
    remaining.discard(way[-1])
    near = [(way[-1][0] + a, way[-1][1] + b) for a, b in COMPASS]
    near = [p for p in near if p in remaining]
    if near:
        way.append(near[0])
    else:
        way.pop()
print("Solution found:" if way else "No solution found")
for p in way:
    print(p[0], p[1])
