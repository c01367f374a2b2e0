import random
import sys

random.seed(7)
fields = open(sys.argv[1]).read().split()
width = int(fields[1])
squares = list("".join(fields[2:]))
layer = [i for i, s in enumerate(squares) if s == "S"]
via = {i: None for i in layer}
while layer:
    random.shuffle(layer)
    outer = []
    for i in layer:
        for j, inside in (i + 1, (i + 1) % width), (i - 1, i % width), (i + width, i + width < len(squares)), (i - width, i >= width):
            if inside and j not in via and squares[j] != "#":
                via[j] = i
                outer.append(j)
    layer = outer
if "F" in squares and squares.index("F") in via:
    i = via[squares.index("F")]
    while via[i] is not None:
        squares[i] = "*"
        i = via[i]
    body = ["".join(squares[k:k + width]) for k in range(0, len(squares), width)]
    open(sys.argv[2], "w").write("\n".join([" ".join(fields[:2]), *body]))
