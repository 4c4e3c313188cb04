@cache
class Tank(Base):
    def __init__(self):
        self.hp = 5
try:
    x = 1
except ValueError as error:
    raise
else:
    pass
finally:
    del x
with lock as held:
    pass
async def f():
    await g()
    yield 1
match mode:
    case [first, *rest] if first: pass
    case _:
        pass
type Point = tuple[int, int]
def first[T](xs): pass
lazy import math
