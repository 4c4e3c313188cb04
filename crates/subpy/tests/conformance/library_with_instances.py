import bisect
import heapq
import math
import operator
from collections import Counter, OrderedDict
from enum import IntEnum
from functools import reduce
from itertools import *


class Size(IntEnum):
    TWO = 2


class Number:
    def __init__(self, n):
        self.n = n

    def __int__(self):
        return self.n

    def __float__(self):
        return self.n + 0.5

    def __lt__(self, other):
        return [1] if self.n < other.n else []

    def __repr__(self):
        return "<%d>" % self.n


class Table:
    def __len__(self):
        return 3

    def __getitem__(self, key):
        if key == 3 or key == 98:
            raise IndexError(key)
        return key * 2

    def __repr__(self):
        return "table"


n = Number(3)
print("%d %.1f %s %5r" % (n, n, n, n), "%(ab)s" % Table(), "%s" % Table(), "" % Table(), math.fsum([n, 1]))
print("%d %s %x %.1f %c" % ((Size.TWO,) * 5), list(islice(count(Size.TWO), Size.TWO)), math.comb(4, Size.TWO))
print("{a}".format_map(Table()), "0b".translate(Table()), bisect.bisect(Table(), 2), list(pairwise(Table())))
print(operator.lt(n, Number(4)), operator.attrgetter("n", "n")(n), operator.itemgetter("a", 1)(Table()))
numbers = [Number(k * k % 5) for k in range(8)]
print(heapq.nsmallest(3, numbers), heapq.nlargest(3, numbers), list(product(Table(), Table()))[4])
print(list(zip_longest(Table(), chain(Table(), Table()))), Counter(Table()), frozenset(Table()) == {0, 2, 4})


class Key:
    def __init__(self, n):
        self.n = n

    def __hash__(self):
        return self.n % 2

    def __eq__(self, other):
        return self.n == getattr(other, "n", other)

    def __repr__(self):
        return f"K{self.n}"


keys = [Key(k % 3) for k in range(7)]
recent = OrderedDict.fromkeys(keys)
recent.move_to_end(Key(2), last=False)
recent.move_to_end(0)
print(Counter(keys) - Counter([1]), recent, recent == recent.copy(), [key for key, _ in groupby([1, Key(1), 2])])
print({frozenset(keys): 1}[frozenset(keys[::-1])], frozenset([Key(1)]) in {frozenset([1])}, {Key(0)} in {frozenset([0])})


class Faulty:
    """An iterator that fails once, and then goes on."""

    def __init__(self):
        self.n = 0

    def __iter__(self):
        return self

    def __next__(self):
        self.n += 1
        if self.n == 3:
            raise KeyError(self.n)
        if self.n > 6:
            raise StopIteration
        return self.n


for make in [accumulate, chain, cycle, pairwise, zip_longest, lambda it: islice(it, 5), lambda it: batched(it, 2),
             lambda it: dropwhile(lambda n: n < 2, it), lambda it: takewhile(bool, it),
             lambda it: map(operator.itemgetter(0), groupby(it)), lambda it: starmap(abs, zip(it)),
             lambda it: chain.from_iterable(map(range, it)), lambda it: chain([0], 1, it)]:
    items, seen = make(Faulty()), []
    for _ in range(7):
        try:
            seen.append(next(items, "end"))
        except (KeyError, TypeError) as error:
            seen.append(type(error).__name__)
    print(seen)

counts = Counter()
for attempt in [lambda: counts.update(Faulty()), lambda: reduce(max, Faulty()), lambda: product(Faulty()),
                lambda: heapq.nlargest(2, Faulty()), lambda: "a %s %(b)s" % {}, lambda: "%d" % "1",
                lambda: "%z" % 1, lambda: recent.move_to_end(9), lambda: frozenset().add, lambda: hash([]),
                lambda: math.factorial(-1), lambda: islice("", -1), lambda: operator.attrgetter("x")(n),
                lambda: "%(a)s %s" % {"a": 1}, lambda: "%(a)*d" % {"a": 1}, lambda: "%5%" % (),
                lambda: operator.iadd(Counter(), [1])]:
    try:
        attempt()
    except Exception as error:
        print(f"[{type(error).__name__}]", end=" ")
print(counts, hasattr(counts, "total"), hasattr({}, "total"), hasattr(frozenset(), "pop"))
try:
    {1: 2}[1:2]
except KeyError as error:
    print(error.args)
