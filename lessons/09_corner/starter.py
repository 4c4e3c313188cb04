# Drive round the corner to the other tank.


def go_to(me, x, y):
    # TODO: return the orders that take the tank `me` toward the point (x, y).
    return {"drive": "stop"}


def update(state):
    me = state.me
    enemy = state.enemy
    if abs(me.x - enemy.x) > 0.1:
        return go_to(me, enemy.x, me.y)
    return go_to(me, enemy.x, enemy.y)
