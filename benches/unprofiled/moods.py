# A state machine of enums over dataclasses, in a toy skirmish.
import math
from collections import Counter
from dataclasses import dataclass, field, replace
from enum import Enum, auto


class Mood(Enum):
    PATROL = auto()
    CHASE = auto()
    ATTACK = auto()
    RETREAT = auto()


@dataclass(frozen=True)
class Point:
    x: float
    y: float

    def distance(self, other: "Point") -> float:
        return math.sqrt((self.x - other.x) ** 2 + (self.y - other.y) ** 2)

    def towards(self, other: "Point", step: float) -> "Point":
        gap = self.distance(other)
        if gap <= abs(step):
            return other
        share = step / gap
        return Point(self.x + (other.x - self.x) * share, self.y + (other.y - self.y) * share)


@dataclass
class Order:
    goal: Point
    speed: float = 0.25
    fire: bool = False


@dataclass
class Unit:
    team: str
    home: Point
    pos: Point
    hp: int = 10
    cooldown: int = 0
    mood: Mood = Mood.PATROL
    history: list = field(default_factory=list)

    def switch(self, mood: Mood, tick: int) -> None:
        if mood != self.mood:
            self.history.append((tick, mood))
            self.history = self.history[-20:]
            self.mood = mood

    def think(self, enemy: "Unit", tick: int) -> Order:
        gap = self.pos.distance(enemy.pos)
        if self.hp <= 3:
            self.switch(Mood.RETREAT, tick)
        elif self.mood is Mood.RETREAT and self.hp < 9:
            pass
        elif gap < 4:
            self.switch(Mood.ATTACK, tick)
        elif gap < 12:
            self.switch(Mood.CHASE, tick)
        else:
            self.switch(Mood.PATROL, tick)

        if self.mood == Mood.RETREAT:
            return Order(self.home, speed=0.35)
        if self.mood == Mood.PATROL:
            return Order(Point(20.0, 5.0 + tick // 50 % 4 * 5))
        order = Order(goal=enemy.pos)
        if self.mood == Mood.ATTACK:
            order = replace(order, speed=0.05, fire=self.cooldown == 0)
        return order


def main() -> None:
    units = []
    for i in range(4):
        for team, x in (("red", 0.0), ("blue", 41.0)):
            home = Point(x, i * 7.0 + len(team))
            units.append(Unit(team, home, home))
    moods = Counter()
    shots = 0
    for tick in range(32000):
        for unit in units:
            enemies = [other for other in units if other.team != unit.team]
            enemy = min(enemies, key=lambda other: unit.pos.distance(other.pos))
            order = unit.think(enemy, tick)
            unit.pos = unit.pos.towards(order.goal, order.speed)
            unit.cooldown = max(0, unit.cooldown - 1)
            if order.fire:
                enemy.hp = max(enemy.hp - 1, 1)
                unit.cooldown = 12
                shots += 1
            if unit.pos == unit.home and unit.hp < 10:
                unit.hp += 1
            if unit.mood in (Mood.ATTACK, Mood.RETREAT):
                moods[unit.mood.name] += 1
    print(shots, sorted(moods.items()), sum(len(unit.history) for unit in units))


main()
