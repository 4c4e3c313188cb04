def distance(a, b):
    return abs(a.x - b.x)

def describe(state):
    return state.upper()

def update(world):
    print(distance(world.me, world.enemy), describe("hunt"))
