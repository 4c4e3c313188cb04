# raises: TypeError
from collections import namedtuple

print([hash(n) for n in (0, 7, -1, -2, True, 2**61 - 2, 2**61 - 1, -(2**61), -(2**62) * 2)])
print([hash(x) for x in (7.0, -1.0, 0.75, -0.0, 5e-324, 1e-310, 1.7e308, -1e-5, 2.0**61, float("-inf"))])
print(hash(None), hash(()), hash((3, -4)), hash((2**40, 0.5, (None,))), hash(namedtuple("P", "x y")(3, -4)))
print(hash(range(0)), hash(range(4, 5, 9)), hash(range(1, 9, 2)))
print(hash(frozenset()), hash(frozenset([1, 2.5, (3, 4)])), hash(frozenset([frozenset(range(99))])))
print(hash("a long string") == hash("a long " + "string"), hash(len) == hash(len), hash("a") == hash("b"))
hash((1, [2]))
