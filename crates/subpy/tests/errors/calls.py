shots = 0

def fire():
    shots += 1

fire()
# ---
def choose(gap):
    if gap < 3:
        mode = "flee"
    return mode

choose(5)
# ---
aim(1, 2)

def aim(x, y):
    pass
# ---
def aim(x, y, lead=0):
    pass

target = (1, 2)
aim(target)
# ---
def aim(x, y):
    pass

aim(1, 2, 3)
# ---
def aim(x, y, lead=0):
    pass

aim(1, 2, laed=3)
# ---
trail = []
trail.append(1, 2)
# ---
max = 10
print(max(1, 2))
# ---
x = 3
print(2(x + 1))
# ---
print(max(5))
# ---
def cost(cell):
    return 1 / cell[0]

def best(cells):
    return min(cells, key=lambda cell: cost(cell))

print(sum(best([(n, 1)])[0] for n in [1, 0]))
# ---
from collections import namedtuple
Point = namedtuple("Point", "x y")
Point(1)
# ---
from collections import namedtuple
Point = namedtuple("Point", "x y")
print(Point(1, 2).z)
