import sys

n = [*map(int, sys.stdin.read().split())]
*m, s, e = zip(n[1::2], n[2::2])
m, p = {*m} - {s}, [s]
while p and p[-1] != e:
    r, c = p[-1]
    k = [q for q in ((r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)) if q in m][:1]
    m.difference_update(k)
    p.extend(k) if k else p.pop()
print("Solution found:" if p else "No solution found", *(x for q in p for x in q), end="")
