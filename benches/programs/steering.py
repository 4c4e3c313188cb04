# Many calls of tiny functions on pairs of floats.
import math


def add(a, b):
    return (a[0] + b[0], a[1] + b[1])


def sub(a, b):
    return (a[0] - b[0], a[1] - b[1])


def scale(a, k):
    return (a[0] * k, a[1] * k)


def dot(a, b):
    return a[0] * b[0] + a[1] * b[1]


def norm(a):
    n = math.hypot(a[0], a[1])
    return (a[0] / n, a[1] / n) if n else (0.0, 0.0)


def main():
    pos, vel, target = (1.0, 2.0), (0.1, 0.0), (9.0, 7.0)
    s = 0.0
    for i in range(400000):
        want = scale(norm(sub(target, pos)), 0.05)
        vel = add(scale(vel, 0.9), scale(want, 0.1))
        pos = add(pos, vel)
        s += dot(vel, vel)
        if i % 100 == 0:
            target = (i % 17 + 0.5, i % 13 + 0.5)
    print(round(s, 4))


main()
