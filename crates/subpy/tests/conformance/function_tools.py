import heapq
from functools import cache, cached_property, cmp_to_key, partial, total_ordering, wraps


def show(*args, **named):
    return args, named


inner = partial(show, 1, 2, x=1, func="f")
outer = partial(inner, [3], y=2, x=5)
print(outer(4, z=0, y=1), outer(), outer.func is show, outer.args, outer.keywords, inner())
outer.keywords["late"] = True
print(outer(), partial(int, base=2)("101"), partial(max, 1, key=abs), isinstance(outer, partial))


def traced(function):
    seen = []

    @wraps(function)
    def wrapper(first, second=seen, *rest):
        second.append(first)
        return function(first), second

    return wrapper


@traced
@cache
def negated(n):
    return -n


def plain():
    pass


print(negated(1), negated(2), negated.__name__, wraps(len)(plain) is plain, plain.__name__)
print(wraps(outer)(plain).__name__, wraps(show)(plain).__name__, cache(plain).__name__, plain())

by_length = cmp_to_key(lambda a, b: len(a) - len(b))
words = ["ccc", "a", "bb", "d", "ee"]
print(sorted(words, key=by_length, reverse=True), max(words, key=by_length), heapq.nsmallest(3, words, by_length))
one, two = by_length("a"), by_length(obj="b")
print(one == two, one != two, one < two, one <= two, one > two, one >= two, one.obj, (one, 1) < (two, 2))
for wrong in [lambda: one < 1, lambda: {one}, lambda: by_length < one, lambda: partial(1), lambda: total_ordering(Bare)]:
    class Bare:
        pass

    try:
        wrong()
    except (TypeError, AttributeError, ValueError) as error:
        print(type(error).__name__)

for name, test in [("__lt__", lambda a, b: a < b), ("__le__", lambda a, b: a <= b),
                   ("__gt__", lambda a, b: a > b), ("__ge__", lambda a, b: a >= b)]:
    class Rank:
        bound = partial(show, "first")

        def __init__(self, n):
            self.n = n

        def __eq__(self, other):
            print("eq", end=" ")
            return self.n == other.n

        @cached_property
        def twice(self):
            print("working", end=" ")
            return [self.n] * 2

    setattr(Rank, name, lambda a, b: int(test(a.n, b.n)) if isinstance(b, Rank) else NotImplemented)
    total_ordering(Rank)
    for n in range(3):
        a, b = Rank(n), Rank(1)
        print(a < b, a <= b, a > b, a >= b, a.__lt__(0), a.__ge__(0))
print(a.twice is a.twice, b.twice, a.bound(2)[0][::2])
a.twice = "set"
print(a.twice)
del a.twice
print(a.twice)
