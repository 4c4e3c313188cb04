def update(state):
    me = state.me
    enemy = state.enemy
    aim = angle_to(me.x, me.y, enemy.x, enemy.y)
    gap = distance(me.x, me.y, enemy.x, enemy.y)

    if gap > 3:
        drive = "forward"
    elif gap < 2:
        drive = "backward"
    else:
        drive = "stop"

    return {"drive": drive, "steer": aim}
