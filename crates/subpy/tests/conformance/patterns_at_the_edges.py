from collections import Counter, defaultdict, deque, namedtuple
from enum import IntEnum

Point = namedtuple("Point", "x y")


class Level(IntEnum):
    LOW = 1


class Noisy:
    __match_args__ = ("left", "right")

    @property
    def left(self):
        print("left is read")
        return 1

    @property
    def right(self):
        raise AttributeError


def sort(subject):
    match subject:
        case True:
            return "true"
        case Level.LOW:
            return "equal to one"
        case Noisy(1, _):
            return "never"
        case Noisy(left):
            return "noisy", left
        case Point(y=0):
            return "on the axis"
        case [first, *_, last] if first == last:
            return "same ends", first
        case [*items]:
            return "sequence", items
        case {"a": 0, **rest}:
            return "zero", rest
        case {}:
            return "mapping", len(subject)
        case str(text) | float(text):
            return "whole", text
    return None


numbers = [True, 1, 1.0, Level.LOW, 2.5, 2]
rows = [Point(1, 0), Point(2, 2), range(3), deque("aba"), "aba", iter([1]), {1}]
tables = [defaultdict(int), Counter("b"), {"b": 1, "a": False}]
for subject in [*numbers, *rows, *tables, Noisy()]:
    print(sort(subject))

a = b = "old"
match [1, 2]:
    case [a, 3]:
        pass
print(a)
match [1, 2]:
    case [a, b] if a > b:
        pass
print(a, b)
