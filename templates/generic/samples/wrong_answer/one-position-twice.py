"""Example fault: a number may pair with itself."""

import sys

_count, target, *numbers = (int(word) for word in sys.stdin.read().split())
positions = list(enumerate(numbers, 1))
pairs = (f"{i} {j}" for i, a in positions for j, b in positions if a + b == target)
print(next(pairs, "none"))
