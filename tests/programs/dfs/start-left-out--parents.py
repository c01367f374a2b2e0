import sys

a = list(map(int, sys.stdin.read().split()))
room = set(zip(a[1:-4:2], a[2:-4:2]))
start, end = (a[-4], a[-3]), (a[-2], a[-1])
back = {start: None}
cur = start
while cur is not None and cur != end:
    around = [(cur[0] + i, cur[1] + j) for i, j in ((0, 1), (1, 0), (0, -1), (-1, 0))]
    new = [p for p in around if p in room and p not in back]
    if new:
        back[new[0]] = cur
        cur = new[0]
    else:
        cur = back[cur]
if cur is None:
    print("No solution found")
else:
    out = []
    while cur != start:
        out.append(cur)
        cur = back[cur]
    print("Solution found:")
    for p in reversed(out):
        print(*p)
