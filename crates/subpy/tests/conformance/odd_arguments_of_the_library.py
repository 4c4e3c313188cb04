import bisect
import random
from collections import Counter
from dataclasses import dataclass
from enum import Enum, IntEnum
from functools import cmp_to_key


def attempt(function, *args, **named):
    try:
        print(function(*args, **named))
    except (TypeError, LookupError, ValueError) as error:
        print(type(error).__name__)


class Sized:
    def __len__(self):
        return 2


class Twins(Sized):
    def __getitem__(self, at):
        return "twin"

    def __setitem__(self, at, value):
        print("set", value)


for population in (Twins(), Sized(), {0: "a", 1: "a"}, {"a": 1}, {1, 2}, set(), 5):
    attempt(random.choice, population)
    attempt(random.choices, population, k=2)
    attempt(random.shuffle, population)
attempt(random.sample, {0: "a"}, 1)
attempt(random.choices, [], [], k=0)


def loud(a, b):
    print("compare", a, b)
    return 1


key = cmp_to_key(loud)(1)
print(key == key, key != key, [key] == [key])
for other in (1, None, "a", [], attempt):
    attempt(lambda: key == other)
    attempt(lambda: other != key)
    attempt(lambda: other in [key])

for empty in ({}.keys(), Sized(), 5):
    attempt(bisect.bisect, empty, 1, 0, 0)
cells = {1, 2, 3}
attempt(cells.intersection_update, [1, 2], 5)
print(cells)
attempt(cells.intersection_update, [1, 2], [2, 3])
print(cells)



def repeated(times, items):
    times *= items
    return times


for items in ([1], (1, 2), "ab", 3):
    attempt(repeated, IntEnum("Level", "LOW HIGH").HIGH, items)
for method in ({1, 2}.intersection, {1, 2}.issubset, set().intersection):
    numbers = iter([2, 2, 0, 1.0, 5])
    attempt(method, numbers)
    print(list(numbers))
    attempt(method, [1, 2, []])
    attempt(method, [1, [], 2])
attempt(bisect.bisect, [], 1, -1, "far")
attempt(Counter(a=None, b=None).most_common, 0)


def with_default(default):
    @dataclass
    class Memory:
        seen: object = default

    return "made"


for default in ({}.keys(), {}.values(), {}.items(), key, frozenset()):
    attempt(with_default, default)
attempt(Enum, "Mode", "HUNT FLEE HUNT")
attempt(lambda table: table[[1]:2], {"a": 1})
attempt(lambda table: table["a long key":2], {"a": 1})
