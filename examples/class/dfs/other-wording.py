"""Example submission: the right paths, under the messages of another course edition."""

import sys

Cell = tuple[int, int]

words = iter(sys.stdin.read().split())


def read_cell() -> Cell:
    return int(next(words)), int(next(words))


valid = {read_cell() for _ in range(int(next(words)))}
start, end = read_cell(), read_cell()

path: list[Cell] = []
pending = [(start, 0)]
while pending:
    cell, depth = pending.pop()
    if cell not in valid:
        continue
    valid.remove(cell)
    path[depth:] = [cell]
    if cell == end:
        print("Solution found")
        print("\n".join(f"{row} {col}" for row, col in path))
        break
    row, col = cell
    # The last one pushed is the first one tried.
    around = ((row - 1, col), (row, col - 1), (row + 1, col), (row, col + 1))
    pending.extend((neighbor, depth + 1) for neighbor in around)
else:
    print("No solution")
