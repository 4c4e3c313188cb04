# Destroy the enemy without a single miss.
def update(state):
    me = state.me
    enemy = state.enemy
    aim = angle_to(me.x, me.y, enemy.x, enemy.y)
    turn = abs(angle_diff(me.angle, aim))
    print("still to turn:", round(turn))

    # TODO: fire only when you have finished turning and can see the enemy.
    fire = True

    return {"steer": aim, "fire": fire}
