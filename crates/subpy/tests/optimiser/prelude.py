import math
from collections import namedtuple
from dataclasses import dataclass, field
from enum import Enum, IntEnum
from typing import NamedTuple


class Vec:
    SCALE = 2

    def __init__(self, x, y=0):
        self.x = x
        self.y = y

    def __repr__(self):
        return f"{type(self).__name__}({self.x}, {self.y})"

    def __add__(self, other):
        if not isinstance(other, Vec):
            return NotImplemented
        return Vec(self.x + other.x, self.y + other.y)

    def __mul__(self, k):
        return Vec(self.x * k, self.y * k)

    __rmul__ = __mul__

    def __neg__(self):
        return self * -1

    def __abs__(self):
        return math.sqrt(self.dot(self))

    @property
    def size(self):
        return abs(self.x) + abs(self.y)

    @staticmethod
    def half(x):
        return x / 2

    def dot(self, other):
        return self.x * other.x + self.y * other.y

    def unit(self):
        length = abs(self)
        return self * (1 / length) if length else self


class Sub(Vec):
    def __init__(self, x, y):
        self.y, self.x = y, x
        self.sum = self.x + self.y


class Point(NamedTuple):
    x: float
    y: float

    def __add__(self, other):
        return Point(self.x + other.x, self.y + other.y)


@dataclass(frozen=True)
class Cell:
    row: int
    column: int


@dataclass
class Unit:
    at: Vec
    hp: int = 3
    path: list = field(default_factory=list)


class Mode(Enum):
    SLOW = 1
    FAST = 2


class Level(IntEnum):
    HIGH = 1

    def __neg__(self):
        return 99


class Key:
    def __hash__(self):
        return 1

    def __eq__(self, other):
        print("compared")
        return False


Wide = namedtuple("Wide", "first second the_third last", defaults=[0.5])


def clamp(value, low=-1, high=2.5, *, spare=None):
    if value < low:
        return low
    return high if value > high else value


def sign(value):
    result = 0
    if value > 0:
        result += 1
    elif value < 0:
        result = -1
    return result * 1


def checked(value):
    assert value != 2
    if value < 0:
        raise ValueError("negative")
    return value


def unused(value):
    inverse = 1 / value
    return 1


def unset(flag):
    if flag:
        result = 1
    return result


def scaler(factor):
    def scaled(value, more=factor):
        return value * factor + more

    return scaled


def pair(value):
    return value, value + 1


def swapped(two):
    a, b = two
    return b, a


def cross(a, b):
    return a[0] * b[1] - a[1] * b[0]


def same(vector):
    both = (vector, vector if vector.x else None)
    return both[0] is both[1]


def grown(vector):
    vector *= 2
    return vector


scaled = scaler(3)
nothing = NotImplemented
table = {0: 1.5, 1: 2, 2: 3, "key": 4, "a long key": 5.5}
x, y, n, i, mode, out = 1.5, -2.25, 7, 1, Mode.SLOW, None
v, w, t, row = Vec(0.5, 1.5), Vec(3, 4), (2.5, 1), [1, 2]
