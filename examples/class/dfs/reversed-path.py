"""Example submission: prints the stack as it pops it, from the end to the start."""

import sys

numbers = list(map(int, sys.stdin.read().split()))
cells = [(numbers[i], numbers[i + 1]) for i in range(1, len(numbers), 2)]
end = cells.pop()
stack = [cells.pop()]
free = set(cells) - set(stack)

while stack and stack[-1] != end:
    r, c = stack[-1]
    choices = [n for n in ((r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)) if n in free]
    if choices:
        free.remove(choices[0])
        stack.append(choices[0])
    else:
        stack.pop()

print("Solution found:" if stack else "No solution found")
while stack:
    print(*stack.pop())
