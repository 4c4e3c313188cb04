def nearest(missiles):
    return missiles[0]

def update(state):
    return nearest(state["incoming"])

update({"incoming": []})
# ---
route = [(1, 1), (2, 1)]
for i in range(len(route)):
    step = route[i + 1]
# ---
grid = ["#.#", "..."]
x, y = 1.5, 0.5
print(grid[y][x])
# ---
grid = [[0, 1], [2, 3]]
print(grid[1, 0])
# ---
memory = {"target": None, "shots": 0}
memory["shot"] += 1
# ---
visits = {}
cell = (3, 4)
visits[cell] += 1
# ---
names = {1: "one"}
print(names["1"])
# ---
seen = set()
seen.add([3, 4])
# ---
position = (1, 2)
position[0] += 1
# ---
path = []
path.pop()
# ---
from collections import deque
queue = deque()
queue.popleft()
# ---
targets = [3, 5]
targets.remove(4)
# ---
gaps = []
print(min(gaps))
# ---
import random
print(random.choice([]))
# ---
x, y = (1, 2, 3)
# ---
for name, hp in {"ant": 3}:
    pass
# ---
for x, y in [1, 2]:
    pass
# ---
def find(cell):
    if cell:
        return 1, 2

x, y = find(0)
# ---
ages = {"a": 1, "b": 9}
for key in ages:
    del ages[key]
# ---
print(next(n for n in [1, 2] if n > 5))
# ---
from collections import namedtuple
Tank = namedtuple("Tank", "hp missiles")
State = namedtuple("State", "me enemy")
state = State(Tank(5, []), Tank(4, [(1.5, 2.5)]))
print(state.enemy.missiles[state.me.hp])
