"""Example fault: crashes when there is no pair."""

import sys
from itertools import combinations

_count, target, *numbers = (int(word) for word in sys.stdin.read().split())
print(next(f"{i} {j}" for (i, a), (j, b) in combinations(enumerate(numbers, 1), 2) if a + b == target))
