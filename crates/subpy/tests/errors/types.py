hp = 3
print("hp: " + hp)
# ---
def gap(a, b):
    abs(a - b)

if gap(1, 5) < 3:
    pass
# ---
last_x = None
speed = 4.5 - last_x
# ---
count = "3"
print(count - 1)
# ---
count = "3"
print(count > 1)
# ---
def speed():
    return 2

print(speed * 3)
# ---
import random
if random.random < 0.5:
    pass
# ---
position = (1.5, 2.5)
print(position * 0.5)
# ---
here, there = (1, 2), (4, 6)
print(there - here)
# ---
speed = 1,5
print(speed + 1)
# ---
trail = []
trail += 5
# ---
angle = 1.5
print(angle ^ 2)
# ---
x = 0.5
if x > 0 & x < 1:
    pass
# ---
steps = 10
for i in steps:
    pass
# ---
for i in range(10 / 2):
    pass
# ---
trail = [2, 1]
trail = trail.sort()
trail.append(3)
# ---
me = {"x": 1}
print(me.x)
# ---
def add(items):
    items.push(1)

add([])
# ---
print(", ".join([1, 2]))
# ---
import heapq
heap = [(1, {"x": 1})]
heapq.heappush(heap, (1, {"x": 2}))
# ---
print(sum(["a", "b"]))
# ---
x = 1.5
print(f"{x:d}")
# ---
target = None
print(f"{target:.2f}")
