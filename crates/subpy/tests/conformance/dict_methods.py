from collections import defaultdict

d = dict.fromkeys("abc", 0)
print(d, {}.fromkeys([1]), d.get("a"), d.get("z"), d.get("z", 5), d.setdefault("a", 9), d.setdefault("y"))
print(d.pop("a"), d.pop("a", "gone"), d.popitem(), d, {}.pop([], "an empty dict hashes nothing"))
print(d.update({"b": 1}, a=2), d.update([("e", 3)]), d.update(self=4), d.update(), d.update(d), d)
copy = d.copy()
keys, values, items = d.keys(), d.values(), d.items()
del d["b"]
d["b"] = 7
print(keys, values, items, list(reversed(items)), len(keys), 7 in values, ("b", 7) in items, copy)
print(keys.isdisjoint("xyz"), items.isdisjoint([("b", 7)]), keys == copy.keys(), items == copy.items())
print(sorted(keys & "abz"), sorted(keys - {"a"}), sorted(["z"] | keys), sorted(items ^ copy.items()))
d |= [(1, 2)]
print(d | {"a": None}, d.clear(), d, keys, bool(values))
tally = defaultdict(int, a=1)
tally["b"] += 2
print(tally, tally.get("c"), tally.copy(), {0: 0} | tally, dict(tally), tally.default_factory, defaultdict())
big = {n: n for n in range(40)}
for n in range(0, 40, 3):
    del big[n]
for n in range(10, 30):
    big.pop(n, None)
print(big, list(reversed(big)), big.popitem(), next(iter(big)))
