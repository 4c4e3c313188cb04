import copy
from abc import ABC, abstractmethod
from collections import namedtuple
from dataclasses import asdict, astuple, dataclass, field, replace
from enum import Enum, IntEnum, auto
from typing import ClassVar, NamedTuple, Optional

def attempt(f):
    try:
        print(f())
    except Exception as error:
        print(type(error).__name__)

def make():
    @dataclass
    class Inner:
        a: int
        b: list = field(default_factory=list)
        c: int = field(default=3, repr=False)
        d: int = field(init=False, default=7)
        count: ClassVar[int] = 0
        def __post_init__(self):
            Inner.count += 1
    return Inner

Inner = make()
i = Inner(1)
i.b.append(i)
print(i, Inner(b=[2], a=1), Inner.count, Inner.c, Inner(1) == Inner(1), Inner(1) != Inner(2))
for f in (Inner, lambda: Inner(1, 2, 3, 4), lambda: Inner(1, a=2), lambda: Inner(z=1), lambda: hash(i), lambda: i < i):
    attempt(f)

@dataclass(frozen=True, order=True)
class P:
    x: float
    y: float = 0.0

@dataclass(frozen=True, order=True)
class Q(P):
    z: tuple = ()

class R(Q):
    def norm(self):
        return abs(self.x)

q = Q(1, 2, (P(3), [P(4)], {"k": P(5)}))
print(q, asdict(q), astuple(q), replace(q, z=1), R(-2), R(-2).norm(), P(1) == Q(1), sorted([P(2), P(1, 3), P(1)]))
print(copy.copy(q) == q, copy.deepcopy(q).z[1] is q.z[1], {P(1): 1}[P(1.0)])

class Planet(Enum):
    EARTH = (1, 2)
    MARS = (3, 4)
    def __init__(self, mass, radius):
        self.mass, self.radius = mass, radius
    @property
    def density(self):
        return self.mass / self.radius
    @classmethod
    def first(cls):
        return next(iter(cls))

class Dir(IntEnum):
    N = auto()
    S = auto()
    def back(self):
        return Dir(3 - self)

print(Planet.MARS.density, Planet.first(), Planet((3, 4)), list(reversed(Dir)), Dir.N.back().name, 2 in Dir, -Dir.S)
print(range(Dir.S), [0] * Dir.S, Dir.S ** 2, Dir.N / 2, float(Dir.N), int(Dir.S), sum(Dir), "%d" % Dir.S, abs(Dir.N), Dir.S.bit_length())
print(sorted([Dir.S, 0, Dir.N]), min(Dir.S, 5), Dir.N == 1 == True, {Dir.N} == {1}, round(Dir.S), divmod(5, Dir.S), "abc"[Dir.N:])
print(list(Enum("Mode", "A B")), copy.deepcopy([Planet.MARS])[0] is Planet.MARS, bool(Planet.MARS), str(Dir.N), Dir.N & 3)

class Shape(ABC):
    @property
    @abstractmethod
    def area(self): ...
    def __repr__(self):
        return f"{type(self).__name__}({self.area})"

class Square(Shape):
    area = 4

attempt(Shape)
attempt(Square)

class Spot(namedtuple("Spot", "x y")):
    def __str__(self):
        return "at " + super().__repr__()

class Shot(NamedTuple):
    first_field: int
    b: int = 1
    c: int = 2
    d: int = 3
    @property
    def total(self):
        return sum(self)

print(Spot(1, 2), [Spot(1, 2)], Spot(1, 2)._replace(x=3), Shot(1).total, Shot(1).first_field, Shot._fields, Shot(0)._asdict())
print(isinstance(1, int | None), isinstance(None, str | None), issubclass(KeyError, (ValueError, LookupError)), isinstance(Dir.N, Enum))

class Oops(ValueError):
    def __init__(self, code):
        super().__init__(f"code {code}", code)
        self.code = code

for thrown in (Oops(3), KeyError("k"), ValueError, StopIteration(1), Exception()):
    try:
        raise thrown
    except Exception as error:
        print(repr(error), str(error), error.args, error.__class__.__name__)
try:
    assert 1 > 2, [1]
except AssertionError as error:
    print(error.args)

class Counter:
    made = 0
    sizes = [n * 2 for n in range(3)]
    made += 1
    len = len
    def __init__(this, *args, **named):
        this.args, this.named = args, named
        type(this).made += 1
    @staticmethod
    def twice(n):
        return 2 * n
    def many(self, a, b, c, d, e, f):
        return a + b + c + d + e + f

c = Counter(1, **{"k": 2}, z=3)
print(c.args, c.named, c.made, c.sizes, c.twice(2), Counter.twice(3), c.len("ab"), c.many(1, 2, 3, 4, 5, 6), c.many == c.many)
c.twice = lambda n: -n
print(c.twice(2), getattr(c, "nothing", None), hasattr(c, "__len__"), callable(c), callable(c.many))
del c.twice
print(c.twice(2))
attempt(lambda: Counter(**{1: 2}))
attempt(lambda: Counter(k=1, **{"k": 2}))
attempt(lambda: Counter(**[1]))

class Fuzzy:
    def __lt__(self, other):
        return "maybe"
    def __eq__(self, other):
        return []

print(Fuzzy() < 1, 1 > Fuzzy(), Fuzzy() == 1, Fuzzy() != 1, 0 > Fuzzy() == 2, Fuzzy() in [1])

class Three:
    def __iter__(self):
        print("iter")
        return iter([1, 2, 3])

a, *b = Three()
print(a, b, list(zip(Three(), Three())), max(Three()), 2 in Three(), {1}.isdisjoint(Three()), [*Three()], dict(enumerate(Three())))
print(sorted(Three()), set(Three()), "".join(map(str, Three())), tuple(Three()), {0}.union(Three()), [x for x in Three()])
max = 3
del max
print(max(1, 2))
gone = 1
del gone
attempt(lambda: gone)

class Loud:
    n = 3
    def __iter__(self):
        print("again")
        return self
    def __next__(self):
        self.n -= 1
        if self.n < 0:
            raise StopIteration
        return self.n

class Slotted(Loud):
    __slots__ = ("n",)

a, *b = Loud()
print(a, b)
attempt(lambda: Slotted().n)
