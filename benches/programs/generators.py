# Generator expressions under sum, any, all, min and next, with zip and enumerate.
def main():
    points = [(i * 7 % 23, i * 11 % 19) for i in range(40)]
    weights = [0.5 + i % 5 for i in range(40)]
    total = 0
    for turn in range(14000):
        px, py = turn % 23, turn % 19
        total += min((x - px) ** 2 + (y - py) ** 2 for x, y in points)
        total += sum(w * x for w, (x, _) in zip(weights, points))
        if any(x == px and y == py for x, y in points) or all(w > 0 for w in weights):
            total += 1
        total += next((i for i, (x, y) in enumerate(points) if x > px and y > py), -1)
        evens = (x for x, _ in points if x % 2 == 0)
        total += len(list(evens))
    print(total)


main()
