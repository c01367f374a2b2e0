"""Example: closes in from both ends of the sorted numbers, so it finds other right pairs."""

import sys

_count, target, *numbers = (int(word) for word in sys.stdin.read().split())
order = sorted(range(len(numbers)), key=numbers.__getitem__)
low, high = 0, len(order) - 1
while low < high and (total := numbers[order[low]] + numbers[order[high]]) != target:
    low, high = (low + 1, high) if total < target else (low, high - 1)
print(f"{order[low] + 1} {order[high] + 1}" if low < high else "none")
