# The math module.
import math


def main():
    best = 0.0
    for i in range(500000):
        a = math.radians(i % 360)
        x, y = 5 + 3 * math.cos(a), 7 + 2 * math.sin(a)
        d = math.sqrt((x - 1) ** 2 + (y - 2) ** 2)
        ang = math.degrees(math.atan2(y - 2, x - 1)) % 360
        best += round(d, 2) * math.exp(-abs(ang - 45) / 90) + math.floor(x)
    print(round(best, 2))


main()
