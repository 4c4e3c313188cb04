# Tuples as vectors: small helper functions steer a flock toward its centre.
import math


def add(a, b):
    return (a[0] + b[0], a[1] + b[1])


def sub(a, b):
    ax, ay = a
    bx, by = b
    return ax - bx, ay - by


def scale(v, k):
    return v[0] * k, v[1] * k


def length(v):
    return math.hypot(v[0], v[1])


def main():
    flock = [((i * 1.5, i % 4 * 2.0), (0.0, 0.1)) for i in range(12)]
    for _ in range(14000):
        centre = (0.0, 0.0)
        for place, _ in flock:
            centre = add(centre, place)
        centre = scale(centre, 1 / len(flock))
        moved = []
        for place, speed in flock:
            speed = add(scale(speed, 0.9), scale(sub(centre, place), 0.01))
            if length(speed) > 0.5:
                speed = scale(speed, 0.5)
            moved.append((add(place, speed), speed))
        flock = moved
    print([round(length(place), 3) for place, _ in flock])


main()
