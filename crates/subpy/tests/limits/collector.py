# Changes large containers at random. Each has a twin that holds the same as plain numbers.
import bisect
import heapq
import random
from collections import OrderedDict, deque
from random import randrange


class Box:
    pass


def boxed(n):
    return (n, [str(n) * 9])


def put(container, at, item):
    container[at] = item


def drop(container, at):
    del container[at]


# Each takes a container, a maker of new items, and a random number.
LIST_ADDS = [
    lambda xs, new, n: put(xs, n % len(xs), new()),
    lambda xs, new, n: xs.append(new()),
    lambda xs, new, n: xs.insert(-1 - n % 4, new()),
    lambda xs, new, n: xs.extend([new(), new()]),
    lambda xs, new, n: put(xs, slice(-6, -4), [new(), new(), new()]),
    lambda xs, new, n: put(xs, slice(n % 9, n % 9 + 3, 2), [new(), new()]),
    lambda xs, new, n: bisect.insort(xs, new(), len(xs) - n % 4),
    lambda xs, new, n: heapq.heappush(xs, new()),
    lambda xs, new, n: heapq.heapreplace(xs, new()),
]
LIST_MOVES = [
    lambda xs, new, n: xs.pop(-1 - n % 9),
    lambda xs, new, n: drop(xs, slice(-9, -7)),
    lambda xs, new, n: heapq.heappop(xs),
    lambda xs, new, n: xs.reverse(),
    lambda xs, new, n: xs.sort(),
]
DEQUE_ADDS = [
    lambda q, new, n: put(q, n % len(q), new()),
    lambda q, new, n: q.append(new()),
    lambda q, new, n: q.appendleft(new()),
    lambda q, new, n: q.insert(n % 9 - 4, new()),
]
DEQUE_MOVES = [
    lambda q, new, n: q.pop(),
    lambda q, new, n: q.popleft(),
    lambda q, new, n: q.rotate(n % 9 - 4),
    lambda q, new, n: drop(q, n % 9 - 4),
    lambda q, new, n: q.reverse(),
]
DICT_ADDS = [lambda d, new, n: put(d, n % 60, new()), lambda d, new, n: put(d, n, new())]
DICT_MOVES = [
    lambda d, new, n: d.popitem(last=False),
    lambda d, new, n: [d.move_to_end(next(iter(d))) for _ in range(9)],
]
BOX_ADDS = [lambda box, new, n: setattr(box, f"f{n % 50}", new())]


def box_of(items):
    box = Box()
    for n, item in enumerate(items):
        setattr(box, f"f{n}", item)
    return box


KINDS = [
    (list, list, LIST_ADDS, LIST_MOVES),
    (deque, list, DEQUE_ADDS, DEQUE_MOVES),
    (lambda items: OrderedDict(enumerate(items)), lambda d: list(d.values()), DICT_ADDS, DICT_MOVES),
    (box_of, lambda box: [getattr(box, f"f{n}") for n in range(50)], BOX_ADDS, []),
]


def try_out(make, contents, changes):
    held, twin = make([boxed(n) for n in range(50)]), make(range(50))
    # A quarter of the limit, so that it has been counted.
    "a" * (LIMIT // 4)
    for _ in range(8):
        change, n, number = random.choice(changes), randrange(1000, 10**6), randrange(10**6)
        change(held, lambda: boxed(n), number)
        change(twin, lambda: n, number)
    "a" * (LIMIT // 4)
    assert contents(held) == [boxed(n) for n in contents(twin)]


# Few kinds of change at a time, or the places that one notes would cover for another.
for make, contents, adds, moves in KINDS:
    for add in adds:
        try_out(make, contents, [add])
    for move in moves * 2:
        try_out(make, contents, [random.choice(adds), move])
print("kept")
