# Changes large containers at random. Each has a twin that holds the same as plain numbers.
import bisect
import copy
import heapq
import itertools
import random
from collections import OrderedDict, deque
from random import randrange


class Box:
    pass


def boxed(n):
    return (n, [str(n) * 9])


def plain(n):
    return n


def change(step, xs, heap, queue, table, box, make):
    kind, n, a, b = step
    at, few, place = a % len(xs), b % 4, a % len(queue)
    if kind == 0:
        xs[at], xs[-1 - few] = make(n), xs[at]
    elif kind == 1:
        xs.append(make(n))
        xs.pop(at)
    elif kind == 2:
        xs.insert(-few - 1, make(n))
        del xs[-b % 9 - 9]
    elif kind == 3:
        xs.extend([make(n + i) for i in range(few)])
        del xs[-9 : few - 9]
    elif kind == 4:
        xs[-6:-4] = [make(n), make(n + 1), make(n + 2)]
        xs[at : at + 3 : 2] = xs[at : at + 3 : 2][::-1]
        xs.pop()
    elif kind == 5:
        heapq.heappush(heap, make(n))
        heapq.heappop(heap)
    elif kind == 6:
        heapq.heapreplace(heap, make(n))
    elif kind == 7:
        queue.append(make(n))
        queue.popleft()
    elif kind == 8:
        queue.appendleft(make(n))
        queue.pop()
    elif kind == 9:
        queue[place] = make(n)
        queue.rotate(b % 9 - 4)
    elif kind == 10:
        queue.insert(few if b % 8 < 4 else -few, make(n))
        del queue[a % 9 - 4]
    elif kind == 11:
        table[a % 150] = make(n)
    elif kind == 12:
        table[n] = make(n)
        table.popitem(last=False)
    elif kind == 13:
        table.move_to_end(next(iter(table)))
    elif kind == 14:
        setattr(box, f"f{a % 50}", make(n))
    elif kind == 15:
        bisect.insort(xs, make(n), len(xs) - few)
        xs.pop(-9)
    elif a % 30 == 0:
        xs.reverse()
        queue.reverse()
    elif a % 30 == 1:
        xs.sort()


def containers(make):
    items = [make(n) for n in range(200)]
    return items, items[:], deque(items), OrderedDict(enumerate(items)), Box(), make


def contents(xs, heap, queue, table, box, _):
    fields = [getattr(box, f"f{n}") for n in range(50) if hasattr(box, f"f{n}")]
    return list(itertools.chain(xs, heap, queue, table.values(), fields))


def main():
    random.seed(SEED)
    held, twins = containers(boxed), containers(plain)
    for turn in range(1, 901):
        step = randrange(17), randrange(1000, 10**6), randrange(10**6), randrange(10**6)
        change(step, *held)
        change(step, *twins)
        "garbage" * randrange(400)
        if turn % 300 == 0:
            assert contents(*held) == [boxed(n) for n in contents(*twins)]
    print(len(copy.deepcopy(held[0])))


main()
