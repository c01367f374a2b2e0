"""Example fault: drops numbers above the target, forgetting that others may be negative."""

import sys
from itertools import combinations

_count, target, *numbers = (int(word) for word in sys.stdin.read().split())
small = [(position, number) for position, number in enumerate(numbers, 1) if number <= target]
pairs = (f"{i} {j}" for (i, a), (j, b) in combinations(small, 2) if a + b == target)
print(next(pairs, "none"))
