from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple


class Gun:
    def __init__(self, name, *, rate):
        self.name = name
        self.shots = 0
        self.__key = 1
        heat = 0

    def fire(self):
        shots = self.shots + 1

    def cool():
        return 1

    def turn(angle):
        return angle

    def report(self):
        print(self.shot, self.heat, self.fire(1))
        self.fire


class Radar:
    def _init_(self):
        self.seen = []


@dataclass
class Target:
    x: int
    trail: list = field(default_factory=list)


class Cell(NamedTuple):
    x: int
    y: int = 0


class Mode(Enum):
    HUNT = 1


def plan():
    yield


gun = Gun("left")
gun.turn(90)
print(gun.__key, Radar(1), Target(), Target(1, trial=[]), Cell(1, 2, 3))
print(Mode.HUTN, Mode.HUNT.vaule, plan().send(None))
{}.drive = True
