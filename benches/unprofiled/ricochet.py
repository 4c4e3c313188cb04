# Finding bank shots by bouncing rays off wall segments.
from collections import namedtuple
from math import cos, inf, radians, sin, sqrt

Wall = namedtuple("Wall", "x1 y1 x2 y2")
Hit = namedtuple("Hit", ["t", "point", "wall"])


def box(left, top, right, bottom):
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    return [Wall(*a, *b) for a, b in zip(corners, corners[1:] + corners[:1])]


WALLS = box(0, 0, 24, 16) + box(10, 5, 13, 11) + box(17, 2, 19, 4)


def cross(a, b):
    return a[0] * b[1] - a[1] * b[0]


def sub(a, b):
    return a[0] - b[0], a[1] - b[1]


def intersect(origin, direction, wall):
    edge = (wall.x2 - wall.x1, wall.y2 - wall.y1)
    denominator = cross(direction, edge)
    if abs(denominator) < 1e-9:
        return None
    offset = sub((wall.x1, wall.y1), origin)
    t = cross(offset, edge) / denominator
    u = cross(offset, direction) / denominator
    if t < 1e-6 or not 0 <= u <= 1:
        return None
    return Hit(t, (origin[0] + direction[0] * t, origin[1] + direction[1] * t), wall)


def gap_to_segment(p, a, b):
    (abx, aby), (apx, apy) = sub(b, a), sub(p, a)
    t = max(0, min(1, (apx * abx + apy * aby) / (abx * abx + aby * aby)))
    return sqrt((apx - t * abx) ** 2 + (apy - t * aby) ** 2)


def trace(origin, degrees, bounces=2):
    dx, dy = cos(radians(degrees)), sin(radians(degrees))
    path = [origin]
    for _ in range(bounces + 1):
        hits = [hit for wall in WALLS if (hit := intersect(path[-1], (dx, dy), wall))]
        if not hits:
            break
        first = min(hits, key=lambda hit: hit.t)
        path.append(first.point)
        if first.wall.x1 == first.wall.x2:
            dx = -dx
        else:
            dy = -dy
    return path


def solve(me, target):
    best_angle, best_miss = None, inf
    for angle in range(1, 360, 2):
        path = trace(me, angle)
        for i in range(len(path) - 1):
            if i > 0 and gap_to_segment(me, path[i], path[i + 1]) < 0.5:
                break
            miss = gap_to_segment(target, path[i], path[i + 1]) + 0.05 * i
            if miss < best_miss:
                best_angle, best_miss = angle, miss
    return best_angle, best_miss


def main():
    shots = [solve((2.3 + i * 0.03, 3.1 + i % 9), (21.2, 13.9 - i * 0.04)) for i in range(200)]
    print(sum(angle for angle, _ in shots), round(sum(miss for _, miss in shots), 4))


main()
