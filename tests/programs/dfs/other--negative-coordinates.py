import sys

entries = list(map(int, sys.stdin.read().split()))
cells = list(zip(entries[1::2], entries[2::2]))
unvisited = set(cells[:-2]) - {cells[-2]}


def usable(r, c):
    if r < 0 or c < 0:
        return False
    return (r, c) in unvisited


st = [cells[-2]]
while st and st[-1] != cells[-1]:
    r, c = st[-1]
    options = [p for p in ((r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)) if usable(*p)]
    if not options:
        st.pop()
        continue
    unvisited.remove(options[0])
    st.append(options[0])
print("Solution found:" if st else "No solution found")
for cell in st:
    print(*cell)
