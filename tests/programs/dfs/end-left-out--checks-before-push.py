import sys


def main():
    n, *rest = map(int, sys.stdin.read().split())
    places = [(rest[2 * i], rest[2 * i + 1]) for i in range(n + 2)]
    todo = set(places[:n])
    stack = []
    candidate = places[n]
    while candidate != places[n + 1]:
        todo.discard(candidate)
        stack.append(candidate)
        candidate = None
        while candidate is None:
            if not stack:
                return print("No solution found")
            r, c = stack[-1]
            options = [p for p in [(r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)] if p in todo]
            if options:
                candidate = options[0]
            else:
                stack.pop()
    print("Solution found:")
    for r, c in stack:
        print(r, c)


main()
