import math as m, random
from heapq import (heappush as push,)
a = b, *c = d[0] = 1, 2
n: tuple[int, ...] = 1; unset: int
def f(x: int = 1) -> "Point":
    global a
    for i in 1, 2:
        if i: break
        elif x: continue
        else: ...
    else:
        del d[0], (d[1:])
    while x: x -= 1
    assert x, \
        "why"
    return
