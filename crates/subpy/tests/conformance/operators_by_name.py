# raises: TypeError
from collections import namedtuple
from functools import reduce
from operator import *

for function in [add, sub, mul, truediv, floordiv, mod, pow, lshift, rshift, and_, or_, xor, eq, ne, lt]:
    print(function(-7, 2), end=" ")
for function in [iadd, isub, imul, itruediv, ifloordiv, imod, ipow, ilshift, irshift, iand, ior, ixor, le, gt, ge]:
    print(function(-7, 2), end=" ")
print([function(-3) for function in [abs, neg, pos, inv, invert, not_, truth, index, is_none, is_not_none]])
xs = [1]
print(is_(iadd(xs, (2,)), xs), is_not(concat(xs, [3]), xs), iconcat(xs, "a"), contains(xs, 2), index(True))
print(setitem(xs, 0, 7), delitem(xs, 1), getitem(xs, slice(None, None, -1)))

Spot = namedtuple("Spot", "x a_long_name")
line = Spot(Spot(1, 2), Spot(3, 4))
print(itemgetter(1), itemgetter(0, "a"), attrgetter("x.x", "x"), type(itemgetter(0)), itemgetter(0) == itemgetter(0))
print(itemgetter(1)("ab"), itemgetter(-1, slice(2))("abc"), sorted([(1, 9), (2, 0)], key=itemgetter(1)))
print(attrgetter("a_long_name")(line), attrgetter("x.a_long_name", "a_long_name.x")(line), attrgetter("upper")("a")())
print(reduce(add, ["a long word", "b", "c"]), reduce(mul, [], 1), reduce(or_, [{1}, {2}], initial=set()), reduce(0, [5]))
reduce(add, [])
