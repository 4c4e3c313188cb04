# raises: KeyError
from collections import OrderedDict, defaultdict

o = OrderedDict([("a", 1), ("b", 2)], c=3)
print(o, OrderedDict(), type(o), isinstance(o, dict), o.keys(), o.values(), o.items(), type(o.keys()))
o.move_to_end("a")
o.move_to_end("c", last=False)
o.move_to_end("a")
print(o, list(reversed(o)), type(iter(o)), type(reversed(o.items())))
print(o == OrderedDict(a=1, b=2, c=3), o == dict(a=1, b=2, c=3), o == o.copy(), o.keys() == {"a", "b", "c"})
print(o | {"d": 4}, {"d": 4} | o, defaultdict(int) | o, o | defaultdict(int))
o |= [("e", 5)]
print(o.popitem(), o.popitem(last=False), o.pop("x", default=0), o.setdefault("y", default=7), o)
print(OrderedDict.fromkeys("ab"), o.fromkeys("a", value=0), dict(o), o.copy())
o["self"] = o
print(o)

recent = OrderedDict()
for n in range(300):
    key = n * n % 37
    recent[key] = n
    recent.move_to_end(key, n % 5 > 0)
    if len(recent) > 12:
        recent.popitem(last=False)
print(recent, all(recent[key] == value for key, value in recent.items()))
recent.clear()
print(recent)
recent.move_to_end(1)
