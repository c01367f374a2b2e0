import sys

sys.setrecursionlimit(100000)
nums = [int(x) for x in sys.stdin.read().split()][1:]
cells = [tuple(nums[i:i + 2]) for i in range(0, len(nums), 2)]
ok = set(cells[:-2])


def solve(r, c):
    if (r, c) not in ok:
        return False
    ok.remove((r, c))
    if (r, c) == cells[-1]:
        print("Solution found:")
    elif not (solve(r, c + 1) or solve(r + 1, c) or solve(r, c - 1) or solve(r - 1, c)):
        return False
    print(r, c)
    return True


if not solve(*cells[-2]):
    print("No solution found")
