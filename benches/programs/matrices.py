# Matrix products with zip and sum.
def mul(a, b):
    return [[sum(x * y for x, y in zip(r, c)) for c in zip(*b)] for r in a]


def main():
    a = [[(i * j % 7) / 21 for j in range(8)] for i in range(8)]
    t = 0.0
    for i in range(3000):
        m = mul(a, a)
        t += max(max(r) for r in m) + sum(map(sum, m))
    print(round(t, 3))


main()
