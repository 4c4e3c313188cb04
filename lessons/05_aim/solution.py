def update(state):
    me = state.me
    enemy = state.enemy
    aim = angle_to(me.x, me.y, enemy.x, enemy.y)
    turn = abs(angle_diff(me.angle, aim))

    on_target = turn < 2
    in_sight = line_of_sight(me.x, me.y, enemy.x, enemy.y)
    fire = on_target and in_sight

    return {"steer": aim, "fire": fire}
