import sys

a, b, *chunks = open(sys.argv[1]).read().split()
w = int(b)
s = "".join(chunks)
# Each entry is a cell and the entry before it.
entries = [(i, None) for i in range(len(s)) if s[i] == "S"]
seen = {i for i, _ in entries}
for entry in entries:
    i = entry[0]
    if s[i] == "F":
        path = set()
        while entry:
            path.add(entry[0])
            entry = entry[1]
        s = "".join("*" if k in path else ch for k, ch in enumerate(s))
        open(sys.argv[2], "w").write(f"{a} {b}\n" + "".join(s[k:k + w] + "\n" for k in range(0, len(s), w)))
        break
    for j in (i - w, i - (i % w > 0), i + w, i + (i % w < w - 1)):
        if 0 <= j < len(s) and s[j] != "#" and j not in seen:
            seen.add(j)
            entries.append((j, entry))
