# 2-D lists: diffusion, an edit distance table and a matrix product.
def diffuse(heat):
    size = len(heat)
    out = [[0.0] * size for _ in range(size)]
    for y in range(1, size - 1):
        for x in range(1, size - 1):
            out[y][x] = (heat[y - 1][x] + heat[y + 1][x] + heat[y][x - 1] + heat[y][x + 1]) / 4
    out[size // 2][size // 2] += 10
    return out


def edits(a, b):
    table = [[i + j if i * j == 0 else 0 for j in range(len(b) + 1)] for i in range(len(a) + 1)]
    for i in range(1, len(a) + 1):
        for j in range(1, len(b) + 1):
            change = 0 if a[i - 1] == b[j - 1] else 1
            table[i][j] = min(
                table[i - 1][j] + 1, table[i][j - 1] + 1, table[i - 1][j - 1] + change
            )
    return table[-1][-1]


def product(a, b):
    size = len(a)
    out = [[0] * size for _ in range(size)]
    for i in range(size):
        for j in range(size):
            for k in range(size):
                out[i][j] += a[i][k] * b[k][j]
    return out


heat = [[0.0] * 24 for _ in range(24)]
square = [[(i + 2 * j) % 5 for j in range(12)] for i in range(12)]
total = 0
for turn in range(600):
    heat = diffuse(heat)
    total += (
        edits("ricochet off the wall " + str(turn), "rocket over the water")
        + product(square, square)[3][4]
    )
print(round(heat[10][10], 6), total)
