from collections import namedtuple

Point = namedtuple("Point", "x y weight")

def weight(thing):
    return thing.weight if type(thing) is Point else 1

def danger(thing, is_tank):
    return thing.hp if is_tank else thing.eta

def update(state):
    things = list(state.my_missiles)
    things.append(Point(1, 2, 3))
    print(things[-1].weight, weight(state.me), weight(things[-1]))
    print(danger(state.me, True), [danger(m, False) for m in state.my_missiles])
    target = state.enemy
    target = Point(target.x, target.y, 2)
    print(target.weight, [state.weight for state in [target]])
    state.incoming_missiles.sort(key=lambda m: m.id)
