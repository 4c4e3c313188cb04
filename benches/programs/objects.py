# Dicts as objects: a state machine over a list of units.
def new_unit(n):
    return {
        "position": [n * 1.0, 0.0],
        "velocity": [0.1, 0.05],
        "behaviour": "patrolling",
        "health": 100,
        "cooldown": 0,
    }


def think(unit, frame):
    mode = unit["behaviour"]
    if mode == "patrolling":
        if frame % 50 == 0:
            unit["behaviour"] = "attacking"
    elif mode == "attacking":
        unit["health"] -= 1
        if unit["cooldown"] <= 0:
            unit["cooldown"] = 30
        if unit["health"] % 20 == 0:
            unit["behaviour"] = "retreating"
    else:
        unit["health"] = min(100, unit["health"] + 3)
        unit["behaviour"] = "patrolling"
    unit["cooldown"] = max(0, unit["cooldown"] - 1)
    for axis in range(2):
        unit["position"][axis] += unit["velocity"][axis]
        if not -20 < unit["position"][axis] < 20:
            unit["velocity"][axis] *= -1


units = [new_unit(n) for n in range(10)]
tally = {}
for frame in range(40000):
    for unit in units:
        think(unit, frame)
    for key, value in units[frame % 10].items():
        if isinstance(value, str):
            tally[key + ":" + value] = tally.get(key + ":" + value, 0) + 1
print(sorted(tally.items()), [round(unit["position"][0], 2) for unit in units])
