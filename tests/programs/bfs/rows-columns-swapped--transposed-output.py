import sys

content = open(sys.argv[1]).read().split()
rows, cols = int(content[0]), int(content[1])
cell = {(k % cols, k // cols): ch for k, ch in enumerate("".join(content[2:]))}
todo = [xy for xy in cell if cell[xy] == "S"]
origin = {xy: None for xy in todo}
end = None
for x, y in todo:
    if cell[x, y] == "F":
        end = origin[x, y]
        break
    for xy in ((x, y - 1), (x - 1, y), (x, y + 1), (x + 1, y)):
        if cell.get(xy, "#") != "#" and xy not in origin:
            origin[xy] = (x, y)
            todo.append(xy)
if end:
    while origin[end]:
        cell[end] = "*"
        end = origin[end]
    with open(sys.argv[2], "w") as out:
        print(rows, cols, file=out)
        for x in range(cols):
            print("".join(cell[x, y] for y in range(rows)), file=out)
