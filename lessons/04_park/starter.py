# Stop between 2 and 3 cells from the enemy.
def update(state):
    me = state.me
    enemy = state.enemy
    aim = angle_to(me.x, me.y, enemy.x, enemy.y)
    gap = distance(me.x, me.y, enemy.x, enemy.y)

    # TODO: look at gap, and choose "forward", "backward" or "stop".
    drive = "forward"

    return {"drive": drive, "steer": aim}
