tagged = False
home_x = 0
home_y = 0


def go_to(me, x, y):
    aim = angle_to(me.x, me.y, x, y)
    if abs(angle_diff(me.angle, aim)) < 30:
        return {"drive": "forward", "steer": aim}
    return {"drive": "stop", "steer": aim}


def update(state):
    global tagged, home_x, home_y
    me = state.me
    enemy = state.enemy

    if state.frame == 0:
        home_x = me.x
        home_y = me.y

    if distance(me.x, me.y, enemy.x, enemy.y) < 0.9:
        tagged = True
    if tagged:
        return go_to(me, home_x, home_y)
    return go_to(me, enemy.x, enemy.y)
