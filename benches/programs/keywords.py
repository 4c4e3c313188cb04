# Keyword calls, defaults and *args.
def clamp(value, low=0.0, high=1.0):
    if value < low:
        return low
    return high if value > high else value


def blend(a, b, weight=0.5, bias=0):
    return a * weight + b * (1 - weight) + bias


def mean(*values):
    return sum(values) / len(values)


def action(drive="stop", steer=0.0, fire=False):
    return {"drive": drive, "steer": steer, "fire": fire}


def main():
    total = 0.0
    for i in range(350000):
        x = clamp(i % 17 / 8, high=1.5)
        y = blend(x, b=0.25, weight=clamp(x, low=0.1))
        total += action(steer=mean(x, y, 1), fire=i % 2 == 0)["steer"]
    print(round(total, 3))


main()
