from collections import namedtuple

Spot = namedtuple("Spot", "x, y a_long_field_name", defaults=(0, None))
s = Spot(1, a_long_field_name=[2])
print(s, Spot, s.a_long_field_name, s[-2:], s + (1,), s._replace(y=5), s._asdict(), Spot._fields, type(s) is Spot)
Pair = namedtuple(typename="Pair", field_names=["count", "ชื่อ"])
p = Pair(1, 2)
print(p, p.count, p.ชื่อ, p == (1, 2), {(1, 2): "found"}[p], isinstance(p, tuple), isinstance((1, 2), Pair))
print(Pair.index(p, 2), Pair._replace(p, count=0), list(map(Pair, "ab", "cd")), tuple(p), max(p, Pair(1, 3)))
print(namedtuple("Odd", "ok def _x ok 1", rename=True)._fields, namedtuple("Empty", "")())
