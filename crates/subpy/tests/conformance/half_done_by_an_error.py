# What an operation has done when an error stops it stays done.
from collections import Counter, deque


def stumble(*items):
    yield from items
    raise ValueError


cells, queue, seen, table, counts = [0], deque([0]), {0}, {0: 0}, Counter()
for change in cells.extend, queue.extend, queue.extendleft, seen.update, counts.update:
    try:
        change(stumble(1, 2))
    except ValueError:
        print(cells, queue, sorted(seen), counts)
try:
    table.update(stumble((1, 1), (2, 2)))
except ValueError:
    print(table)
try:
    cells[:1] = stumble(8, 9)
except ValueError:
    print(cells)
try:
    cells.sort(key=lambda n: -1 // (n - 2))
except ZeroDivisionError:
    print(cells)
a = b = "old"
try:
    a, b = stumble(1, 2)
except ValueError:
    print(a, b)
try:
    a, cells[9], b = 1, 2, 3
except IndexError:
    print(a, b)
pair = ([1], 2)
try:
    pair[0] += [5]
except TypeError:
    print(pair)
try:
    print("first", [1 // n for n in (1, 0)])
except ZeroDivisionError:
    print("nothing was printed")


class Mute:
    def __str__(self):
        raise KeyError


try:
    print("first", Mute(), "last", sep="|")
except KeyError:
    print("cut short")
try:
    "{hp}".format(x=1)
except KeyError as error:
    print(error.args, error)
