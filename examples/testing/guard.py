# Raises its barrier when a missile is about to land, and otherwise shoots back.
blocked = 0


def in_danger(state):
    for missile in state.incoming_missiles:
        if missile.eta <= 5:
            draw_circle(missile.x, missile.y, 0.4, color="yellow")
            return True
    return False


def update(state):
    global blocked
    me, enemy = state.me, state.enemy
    if in_danger(state) and me.barrier_cooldown == 0:
        blocked += 1
        print("barrier number", blocked)
        return {"barrier": True}
    aim = angle_to(me.x, me.y, enemy.x, enemy.y)
    return {"steer": aim, "fire": abs(angle_diff(me.angle, aim)) < 1}
