with lock as held:
    pass
async def f():
    await g()
try:
    pass
except* ValueError:
    pass
type Point = tuple[int, int]
def first[**P, T](xs): pass
lazy import math
