import sys

first, second, *others = open(sys.argv[1]).read().split()
width = int(second)
text = "".join(others)
stars = {i for i, ch in enumerate(text) if ch == "S"}
edge = set(stars)
while edge:
    grown = {i + width for i in edge} | {i - width for i in edge}
    grown |= {i + 1 for i in edge if (i + 1) % width} | {i - 1 for i in edge if i % width}
    edge = {i for i in grown if 0 <= i < len(text) and text[i] != "#"} - stars
    stars |= edge
if text.find("F") in stars:
    text = "".join("*" if ch == "." and i in stars else ch for i, ch in enumerate(text))
    with open(sys.argv[2], "w") as f:
        print(first, second, file=f)
        for i in range(0, len(text), width):
            print(text[i:i + width], file=f)
