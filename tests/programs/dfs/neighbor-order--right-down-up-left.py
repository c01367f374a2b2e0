import sys


class Spot:
    def __init__(self, row, col):
        self.key = (row, col)
        self.options = iter([(row, col + 1), (row + 1, col), (row - 1, col), (row, col - 1)])


v = [int(w) for w in sys.stdin.read().split()]
left = {(v[1 + 2 * i], v[2 + 2 * i]) for i in range(v[0])}
trail = [Spot(v[-4], v[-3])]
left.discard(trail[0].key)
while trail:
    if trail[-1].key == (v[-2], v[-1]):
        print("Solution found:")
        for s in trail:
            print(s.key[0], s.key[1])
        break
    step = next(trail[-1].options, None)
    if step is None:
        trail.pop()
    elif step in left:
        left.remove(step)
        trail.append(Spot(*step))
else:
    print("No solution found")
