import sys

size_r, size_c, *picture = open(sys.argv[1]).read().split()
across = int(size_c)
spaces = {divmod(k, across): ch for k, ch in enumerate("".join(picture))}
marks = {ch: pos for pos, ch in spaces.items()}
start, finish = marks["S"], marks["F"]
reached, trail = [finish], {finish: None}
for y, x in reached:
    for pos in (y, x + 1), (y, x - 1), (y + 1, x), (y - 1, x):
        if spaces.get(pos, "#") != "#" and pos not in trail:
            trail[pos] = (y, x)
            reached.append(pos)
if start in trail:
    pos = trail[start]
    while pos != finish:
        spaces[pos], pos = "*", trail[pos]
    with open(sys.argv[2], "w") as answer:
        answer.write(f"{size_r} {size_c}\n")
        for (y, x), ch in spaces.items():
            answer.write(ch + ("\n" if x == across - 1 else ""))
