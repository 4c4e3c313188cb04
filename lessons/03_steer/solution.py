def update(state):
    me = state.me
    enemy = state.enemy
    aim = angle_to(me.x, me.y, enemy.x, enemy.y)
    return {"steer": aim, "fire": True}
