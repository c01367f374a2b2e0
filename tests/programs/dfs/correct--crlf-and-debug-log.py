import sys


def neighbours(row, col):
    yield row, col + 1
    yield row + 1, col
    yield row, col - 1
    yield row - 1, col


numbers = [int(word) for line in sys.stdin for word in line.split()]
points = list(zip(numbers[1::2], numbers[2::2]))
print("debug: read", len(points), "points", file=sys.stderr)
unexplored = set(points[:-2]) - {points[-2]}
frames = [(points[-2], neighbours(*points[-2]))]
while frames and frames[-1][0] != points[-1]:
    for point in frames[-1][1]:
        if point in unexplored:
            unexplored.remove(point)
            frames.append((point, neighbours(*point)))
            break
    else:
        frames.pop()
sys.stdout.write("Solution found: \r\n" if frames else "No solution found\r\n")
for (row, col), _ in frames:
    sys.stdout.write(f"{row:3} {col:3}\r\n")
