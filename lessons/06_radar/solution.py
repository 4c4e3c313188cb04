def update(state):
    me = state.me

    for angle in range(0, 360, 2):
        if trace_shot(me.x, me.y, angle).hits == "enemy":
            ready = me.angle == angle
            return {"steer": angle, "fire": ready}

    return None
