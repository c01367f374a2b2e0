import sys

w = sys.stdin.read().split()
spots = [complex(int(w[i + 1]), int(w[i])) for i in range(1, len(w), 2)]
goal = spots.pop()
route = [spots.pop()]
free = set(spots) - {route[0]}
while route and route[-1] != goal:
    ahead = next((route[-1] + d for d in (1, 1j, -1, -1j) if route[-1] + d in free), None)
    if ahead is None:
        route.pop()
    else:
        free.remove(ahead)
        route.append(ahead)
print("Solution found:" if route else "No solution found")
for z in route:
    print(int(z.real), int(z.imag))
