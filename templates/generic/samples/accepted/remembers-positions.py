"""Example: one pass that remembers where each number was."""

import sys

_count, target, *numbers = (int(word) for word in sys.stdin.read().split())
seen: dict[int, int] = {}
for position, number in enumerate(numbers, 1):
    if target - number in seen:
        print(seen[target - number], position)
        break
    seen[number] = position
else:
    print("none")
