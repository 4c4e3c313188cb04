# Find a way to the other tank.


def go_to(me, x, y):
    aim = angle_to(me.x, me.y, x, y)
    if abs(angle_diff(me.angle, aim)) < 30:
        return {"drive": "forward", "steer": aim}
    return {"drive": "stop", "steer": aim}


def update(state):
    me = state.me
    enemy = state.enemy

    # TODO: ask for a route, and go to its first point.

    return go_to(me, enemy.x, enemy.y)
