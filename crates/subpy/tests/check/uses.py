import math

def clamp(value, low=0, high=1):
    return max(low, min(value, high))

route, table, speed = [], {}, 2
route.push(1)
route.apend(route.length)
print(table.fire, table("fire"), math.sqr(2), speed(3), len[route])
clamp()
clamp(1, 2, 3, 4)
clamp(1, hihg=2)
clamp(1, 2, low=2)
clamp(low=2)
print(math.atan2(1), route.append(1, 2), range())
name = "tank"
print(name.encode())
