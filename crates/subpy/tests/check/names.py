import random

def aim(enemy_x):
    gap = 1
    return enemy_X + enemy_X

action = {"fire": true, "target": null, "drive": forward}
print(gap, [n for n in "ab"], n)
print(sqrt(2), math.pi, randint(1, 6))
for x in rnage(3):
    brake
