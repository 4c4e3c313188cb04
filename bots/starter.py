# A first bot to copy and improve: face the enemy, drive closer, and fire when it is in sight.
# It knows no way round a wall, and never defends itself.
def update(state):
    me = state.me
    enemy = state.enemy
    aim = angle_to(me.x, me.y, enemy.x, enemy.y)

    in_sight = line_of_sight(me.x, me.y, enemy.x, enemy.y)
    on_target = abs(angle_diff(me.angle, aim)) < 3
    close = distance(me.x, me.y, enemy.x, enemy.y) < 4

    return {
        "drive": "stop" if in_sight and close else "forward",
        "steer": aim,
        "fire": in_sight and on_target,
    }
