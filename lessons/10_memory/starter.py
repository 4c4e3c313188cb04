# Drive up to the other tank, then go back to where you started.


def go_to(me, x, y):
    aim = angle_to(me.x, me.y, x, y)
    if abs(angle_diff(me.angle, aim)) < 30:
        return {"drive": "forward", "steer": aim}
    return {"drive": "stop", "steer": aim}


def update(state):
    me = state.me
    enemy = state.enemy

    # TODO: these three start again in every frame. Make the bot remember them.
    tagged = False
    home_x = me.x
    home_y = me.y

    if distance(me.x, me.y, enemy.x, enemy.y) < 0.9:
        tagged = True
    if tagged:
        return go_to(me, home_x, home_y)
    return go_to(me, enemy.x, enemy.y)
