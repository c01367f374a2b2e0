import sys

words = open(sys.argv[1]).read().split()
H, W = map(int, words[:2])
m = list("".join(words[2:]))
if "S" not in m or "F" not in m:
    sys.exit()
order = [m.index("S")]
pred = {order[0]: -1}
for i in order:
    near = [i - W, i + W, i + 1] + ([i - 1] if i % W != 0 else [])
    for j in near:
        if 0 <= j < len(m) and m[j] != "#" and j not in pred:
            pred[j] = i
            order.append(j)
i = pred.get(m.index("F"))
if i is not None:
    while m[i] != "S":
        m[i] = "*"
        i = pred[i]
    with open(sys.argv[2], "w") as out:
        print(H, W, file=out)
        for k in range(0, H * W, W):
            print("".join(m[k:k + W]), file=out)
