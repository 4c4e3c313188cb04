def go_to(me, x, y):
    aim = angle_to(me.x, me.y, x, y)
    if abs(angle_diff(me.angle, aim)) < 30:
        return {"drive": "forward", "steer": aim}
    return {"drive": "stop", "steer": aim}


def update(state):
    me = state.me
    enemy = state.enemy
    if abs(me.x - enemy.x) > 0.1:
        return go_to(me, enemy.x, me.y)
    return go_to(me, enemy.x, enemy.y)
