import sys

text = iter(map(int, sys.stdin.read().split()))


def read_location():
    col = next(text)
    row = next(text)
    return row, col


maze = {read_location(): False for _ in range(next(text))}
stack = [read_location()]
end = read_location()
while len(stack) > 0 and stack[-1] != end:
    row, col = stack[-1]
    maze[row, col] = True
    for n in (row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col):
        if maze.get(n) is False:
            stack.append(n)
            break
    else:
        del stack[-1]
print("Solution found:" if stack else "No solution found")
for row, col in stack:
    print(f"{row} {col}")
