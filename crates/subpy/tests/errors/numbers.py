def slope(dx, dy):
    return dy / dx

slope(0.0, 2.5)
# ---
import math
b, c = 1.0, 2.0
root = math.sqrt(b * b - 4 * c)
# ---
import math
print(math.acos(1.0000001))
# ---
x = -8
print(x ** 0.5)
# ---
seed = 1
while True:
    seed = seed * 1103515245 + 12345
# ---
import math
print(math.exp(1000))
# ---
print(int("2.5"))
# ---
print(float("1,5"))
# ---
best = float("inf")
print(round(best))
# ---
import random
print(random.randint(5, 1))
# ---
hp = 0
assert hp > 0, "a tank with no hp cannot act"
# ---
hp, most = 7, 5
assert hp <= most
