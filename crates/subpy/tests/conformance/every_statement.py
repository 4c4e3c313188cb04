"""A docstring."""
import heapq as h, math
from heapq import (heapify as arrange, heappop,)

a = b = [0, 1, 2, 3]
n: int = 5
later: "anything"
(c, [d, *e]), *f = (1, "xyz"), 2
a[0], a[1:3] = "A", "BCD"
print(a is b, a, c, d, e, f)
n += 2; n -= 1; n *= 7; n //= 2; n %= 13; n **= 2; n <<= 2; n >>= 1; n |= 5; n &= 255; n ^= 9; n /= 2
del a[0], a[::2]
a[1:] += \
    [n]
print(a)
for i in 1, 2, 3:
    if i == 1: continue
    elif i == 2: pass
    else: break
else:
    print("not reached")
while i:
    i -= 1
else:
    print("ended", i)


def outer(x: int, y=[], *rest: str) -> list[int]:
    global made
    made = x

    def inner():
        nonlocal x
        x += 1
        return

    y.append(inner())
    ...
    return x, len(y), *rest


assert outer(1), 1 / 0
print(outer(y=[], x=2), outer(*[3], *([], "r"),), outer(4), made)
heap = [3, 1, 2]
print(arrange(heap), h.heappush(heap, 0), heappop(heap), heap, math.floor(1.5))
ｘ, 速さ = 0x_F + 0o7 + 0b1 + 1_0, 1.e1 + .5 + 1E-1
print(x, 速さ, '\x41\101\u0041\U00000041\a\b\f\v\0\'', r'\'', """a
b\
c""", u"d")
print(-2 ** 2, 2 ** -1, 2 ** 3 ** 2, not 1 == 2, ~5 & 6 | 1 ^ 8, 1 < 2 < 3 != 3, 0 or "" or None, 1 if [] else 2)
