# Closures: counters, smoothing filters and composed functions.
def counter():
    count = 0

    def tick(step):
        nonlocal count
        count += step
        return count

    return tick


def smoother(rate):
    level = 0.0

    def feed(value):
        nonlocal level
        level = level + rate * (value - level)
        return level

    return feed


def compose(f, g):
    return lambda x: f(g(x))


def main():
    total = 0.0
    for i in range(3000):
        pipeline = compose(smoother(0.25), compose(lambda n, i=i: (n + i) % 10, counter()))
        for step in range(200):
            total += pipeline(step)
        total += sum(map(lambda v: v * 2, filter(lambda v: v % 3, range(60))))
    print(round(total))


main()
