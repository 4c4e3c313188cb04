# raises: TypeError
from collections import defaultdict

s = slice(1, None, 2)
print(s, slice(3), slice("a", [1]), s.start, s.stop, s.step, type(s), isinstance(s, slice))
print(s.indices(6), slice(None, None, -1).indices(4), slice(-99, 99).indices(0))
print([0, 1, 2, 3][s], "abcde"[s], (1, 2)[s], range(9)[s], "日本語"[slice(None, None, -1)])
xs = list(range(6))
xs[s] = "abc"
xs[slice(0, 1)] += [7, 8]
del xs[slice(-2, None)]
print(xs, s == slice(1, None, 2), s != slice(1), s == (1, None, 2), slice(1, 2) < slice(1, 3), bool(s))
names = {s: "odd"}
names[:2] = "head"
print(names[1::2], names[slice(2)], names, hash(s) == hash(slice(1.0, None, 2)))
del names[1::2]
print(names, defaultdict(list)[1:2])
s()
