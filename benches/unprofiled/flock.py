# A squad that steers by summing forces, with a vector class.
import math


class Vec:
    def __init__(self, x=0.0, y=0.0):
        self.x = x
        self.y = y

    def __add__(self, other):
        return Vec(self.x + other.x, self.y + other.y)

    def __sub__(self, other):
        return Vec(self.x - other.x, self.y - other.y)

    def __mul__(self, k):
        return Vec(self.x * k, self.y * k)

    def __truediv__(self, k):
        return Vec(self.x / k, self.y / k)

    def dot(self, other):
        return self.x * other.x + self.y * other.y

    @property
    def length(self):
        return math.sqrt(self.dot(self))

    def unit(self):
        size = self.length
        return self / size if size > 1e-9 else Vec()

    def limited(self, most):
        if self.length > most:
            return self.unit() * most
        return self


class Drone:
    TOP_SPEED = 0.4
    TOP_FORCE = 0.05

    def __init__(self, pos, waypoints):
        self.pos = pos
        self.vel = Vec()
        self.waypoints = waypoints
        self.reached = 0

    def seek(self, target):
        wanted = (target - self.pos).unit() * self.TOP_SPEED
        return (wanted - self.vel).limited(self.TOP_FORCE)

    def keep_apart(self, others):
        push = Vec()
        for other in others:
            if other is self:
                continue
            away = self.pos - other.pos
            if away.length < 2.0:
                push += away.unit() / max(away.length, 0.1)
        return push.limited(self.TOP_FORCE)

    def avoid(self, rocks):
        ahead = self.pos + self.vel * 5
        centre, radius = min(rocks, key=lambda rock: (rock[0] - ahead).length)
        if (centre - ahead).length > radius:
            return Vec()
        return (ahead - centre).unit() * self.TOP_FORCE

    def update(self, others, rocks):
        target = self.waypoints[self.reached % len(self.waypoints)]
        if (target - self.pos).length < 2.5:
            self.reached += 1
        force = self.seek(target) + self.keep_apart(others) * 1.5 + self.avoid(rocks) * 2
        self.vel = (self.vel + force).limited(self.TOP_SPEED)
        self.pos += self.vel


def main():
    route = [Vec(5, 5), Vec(35, 8), Vec(30, 28), Vec(8, 25)]
    rocks = [(Vec(20, 6), 2.5), (Vec(33, 18), 2.0), (Vec(18, 27), 3.0), (Vec(6, 15), 1.5)]
    squad = [Drone(Vec(i * 3.0, i % 3 * 2.0), route) for i in range(10)]
    for _ in range(12000):
        for drone in squad:
            drone.update(squad, rocks)
    middle = sum((drone.pos for drone in squad), Vec()) / len(squad)
    print(sum(drone.reached for drone in squad), round(middle.x, 2), round(middle.y, 2))


main()
