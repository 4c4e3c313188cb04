def go_to(me, x, y):
    aim = angle_to(me.x, me.y, x, y)
    if abs(angle_diff(me.angle, aim)) < 30:
        return {"drive": "forward", "steer": aim}
    return {"drive": "stop", "steer": aim}


def update(state):
    me = state.me
    enemy = state.enemy

    route = find_path(me.x, me.y, enemy.x, enemy.y)
    if route:
        x, y = route[0]
        return go_to(me, x, y)

    return go_to(me, enemy.x, enemy.y)
