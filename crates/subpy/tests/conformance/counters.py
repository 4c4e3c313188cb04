# raises: TypeError
from collections import Counter, OrderedDict, defaultdict

c = Counter("abracadabra")
print(c, Counter(), Counter(a=1, b=2.5), Counter({"x": 0, "y": True}), type(c), isinstance(c, dict))
print(c["z"], "z" in c, c.get("z"), c.total(), len(c), dict(c), c.keys(), isinstance({}, Counter))
print(c.most_common(), c.most_common(2), c.most_common(0), c.most_common(-1), c.most_common(n=99))
c["z"] += 2
del c["z"], c["missing"]
c.update("aa", r=1)
c.update({"q": 2})
c.subtract("bbbc")
c.subtract({"d": 3}, n=1)
print(c, +c, -c, c.copy(), dict.copy(c))
dict.update(c, {"a": 1})
print(c.pop("a"), c.popitem(), c.setdefault("k", 3), c)
a, b = Counter(x=3, y=1, z=-2, v=1.0), Counter(y=2, w=-4, x=3, u=5, v=1)
print(a + b, a - b, a & b, a | b, a ^ b, b - a, b & a, b | a)
for which in range(5):
    d = alias = a.copy()
    if which == 0:
        d += b
    elif which == 1:
        d -= dict(b)
    elif which == 2:
        d &= b
    elif which == 3:
        d |= dict(b)
    else:
        d ^= b
    print(d, list(d), d is alias)
print(a | {"x": 0}, {"x": 0} | a, a | OrderedDict(k=1), a | defaultdict(int), sorted(a - b.keys()))
one, zero = Counter(a=1), Counter(a=1, b=0)
print(one == zero, one != zero, dict(one) == zero, [one] == [zero], one <= zero, one < zero)
print(one < Counter("aa"), one > Counter(), one >= Counter("b"), one <= Counter("b"), one >= zero)
print(Counter({1: 2**62, 2: 2**62 + 1, 3: 2.0**62, 4: -0.5, 5: -1}), Counter(range(3)), f"{one}")
print(max(a, key=a.get), Counter.most_common(a, 1), sum([one, zero], Counter()))
print(list(c.elements()), list(Counter(a=2, b=0).elements()), type(c.elements()))
one.update(one)
one.subtract(one)
print(one, Counter(None), Counter([(1, 2), (1, 2)]))
print(one + {"a": 1})
