from enum import Enum, IntEnum
from functools import cached_property


def attempt(action, *args):
    try:
        print(action(*args))
    except Exception as error:
        print(type(error).__name__)


def say(value):
    print("say", value)
    return value


class Level(IntEnum):
    LOW = 1
    HIGH = 3


class Step(Enum):
    UP = 0, -1


def twice():
    class Mode(Enum):
        HUNT = 1
        HUNT = 2


print(sum(Level), sum([Level.HIGH, 0.5], Level.LOW), Step(0, -1))
attempt(Level, 1, 3)
attempt(lambda key: Level[key], [])
attempt(twice)


class Thing:
    __slots__ = ()

    def __iter__(self):
        yield [1, 2][0]
        yield str(10**9)

    def __setitem__(self, key, value):
        pass

    def __bool__(self):
        return say(False)

    @cached_property
    def size(self):
        return say(1)


def delete(thing):
    del thing[0]


print({2}.isdisjoint(Thing()), {1, "1000000000"}.issuperset(Thing()))
attempt(delete, Thing())
attempt(lambda thing: thing.size, Thing())
print(Thing() and 1 or 2, (0 or Thing() and 1) or 3)
attempt(lambda named: dict(**named, a=say(2), b=say(3)), {"a": 1})

error = ValueError()
for items in [1, 2], "ab", range(1):
    error.args = items
    print(error.args, error)
attempt(setattr, error, "args", 1)
