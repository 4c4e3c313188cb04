# Find an angle that hits the hidden enemy.
def update(state):
    me = state.me

    # TODO: this tries only one angle. Use a loop to try them all.
    angle = 0
    if trace_shot(me.x, me.y, angle).hits == "enemy":
        ready = me.angle == angle
        return {"steer": angle, "fire": ready}

    # No angle was any good, so do nothing.
    return None
