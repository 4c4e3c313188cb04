# Dynamic programming: edit distance and a knapsack.
def lev(a, b):
    prev = list(range(len(b) + 1))
    for i, ca in enumerate(a, 1):
        cur = [i]
        for j, cb in enumerate(b, 1):
            cur.append(min(prev[j] + 1, cur[-1] + 1, prev[j - 1] + (ca != cb)))
        prev = cur
    return prev[-1]


def knap(ws, vs, cap):
    t = [[0] * (cap + 1) for _ in range(len(ws) + 1)]
    for i in range(1, len(ws) + 1):
        for c in range(cap + 1):
            t[i][c] = t[i - 1][c]
            if ws[i - 1] <= c:
                t[i][c] = max(t[i][c], t[i - 1][c - ws[i - 1]] + vs[i - 1])
    return t[-1][-1]


print(
    sum(
        lev("kitten sitting on the mitten" * 2, "sitting kitten in a kitchen" + str(i))
        for i in range(500)
    )
)
print(knap([i % 23 + 1 for i in range(300)], [i * 7 % 31 for i in range(300)], 2500))
