from collections import Counter, namedtuple
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property, cmp_to_key
from typing import NamedTuple


class Spot(namedtuple("Spot", "x y")):
    def __eq__(self, other):
        return self.x == other.x


print(Spot(1, 0) == Spot(1, 1), Spot(1, 0) != Spot(1, 1))


class Slow:
    @cached_property
    def size(self):
        print("worked out")
        return 2


class Doubled(Slow):
    @property
    def size(self):
        return 2 * super().size


doubled = Doubled()
print(doubled.size, doubled.size)


@dataclass(order=True)
class Shared:
    x: int
    limit: int = field(default=3, init=False)


@dataclass(slots=True)
class Own:
    limit: int = field(default=3, init=False)


shared = Shared(1)
Shared.limit = 4
print(shared, shared == Shared(1), shared < Shared(2), Own())


class Right:
    def __ror__(self, other):
        return "reflected"

    def __iter__(self):
        yield "key", 1


table = {}
table |= Right()
print(table, table | Right())
print(max(range(9), key=cmp_to_key(lambda a, b: a % 5 - b % 5)))
print(max(range(4), key=lambda n: Counter([doubled] * n)))
print([hasattr(value, "_cache") for value in (None, True, 1, 0.5, "", [], (), {}, set())])


class Cell(NamedTuple):
    x: int

    def __eq__(self, other):
        return True


class Level(IntEnum):
    HIGH = 5


class Loud:
    def __init__(self):
        self.text = "loud"

    def __repr__(self):
        print("asked")
        return self.text


print(hash(Cell(1)) == hash((1,)), int.bit_length(Level.HIGH), [Loud()], "after")
try:
    Level[:]
except KeyError:
    print("no such member")
