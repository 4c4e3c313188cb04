# A beginner's bot: it weaves toward the enemy, fires when it points there, and uses its barrier.
def update(state):
    me, enemy = state.me, state.enemy
    heading = angle_to(me.x, me.y, enemy.x, enemy.y)
    on_target = abs(angle_diff(me.angle, heading)) < 6
    if state.frame % 90 > 60:
        heading -= 60
    threats = state.incoming_missiles
    return {
        "drive": "backward" if distance(me.x, me.y, enemy.x, enemy.y) < 5 else "forward",
        "steer": heading,
        "fire": me.can_fire and on_target,
        "barrier": len(threats) > 0 and threats[0].eta <= 2,
    }
