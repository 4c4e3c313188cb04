# Plans that span frames, written as generators and cut short by exceptions.
import math
from itertools import cycle


class Blocked(Exception):
    pass


class Tank:
    def __init__(self, x, y):
        self.x, self.y, self.angle = x, y, 0
        self.ammo, self.fired = 3, 0

    def apply(self, action):
        self.angle = (self.angle + action.get("turn", 0)) % 360
        speed = {"forward": 0.2, "backward": -0.1}.get(action.get("drive"), 0)
        self.x += speed * math.cos(math.radians(self.angle))
        self.y += speed * math.sin(math.radians(self.angle))
        if action.get("fire") and self.ammo:
            self.ammo -= 1
            self.fired += 1


def bearing(tank, x, y):
    wanted = math.degrees(math.atan2(y - tank.y, x - tank.x))
    return round((wanted - tank.angle + 180) % 360 - 180)


def repeat(frames, **action):
    for _ in range(frames):
        yield dict(action)


def face(tank, x, y):
    while abs(off := bearing(tank, x, y)) > 3:
        yield {"turn": max(-10, min(10, off))}


def go_to(tank, x, y):
    frames = 0
    while math.hypot(x - tank.x, y - tank.y) > 0.6:
        yield from face(tank, x, y)
        if frames > 70:
            raise Blocked(f"gave up on {x},{y}")
        frames += 1
        yield {"drive": "forward"}
    return frames


def volley(tank, x, y):
    yield from face(tank, x, y)
    while tank.ammo > 0:
        yield {"fire": True}
        yield from repeat(4, drive="stop")
    yield from repeat(10, drive="backward", turn=2)
    tank.ammo = 3


def mission(tank, posts, log):
    for x, y in cycle(posts):
        try:
            log["driven"] += yield from go_to(tank, x, y)
        except Blocked as why:
            log["failures"].append(str(why))
            yield from repeat(6, drive="backward")
        else:
            yield from volley(tank, 10, 10)


def main():
    log = {"driven": 0, "failures": []}
    posts = [(2, 2), (12, 3), (19, 17), (9, 15), (1, 19), (4, 9)]
    tanks = [Tank(3.0 * i, 5.0) for i in range(5)]
    plans = [mission(tank, posts[i:] + posts[:i], log) for i, tank in enumerate(tanks)]
    for _ in range(150000):
        for tank, plan in zip(tanks, plans):
            tank.apply(next(plan))
    print([tank.fired for tank in tanks], log["driven"], len(log["failures"]))


main()
