# Hit the hidden enemy off a wall, with one shot.


def images(state, x, y):
    # Where a missile turns round at each of the four outer walls.
    top = 1 + MISSILE_RADIUS
    left = 1 + MISSILE_RADIUS
    bottom = state.height - 1 - MISSILE_RADIUS
    right = state.width - 1 - MISSILE_RADIUS
    # TODO: return the four mirror images of (x, y), in place of the point itself.
    return [(x, y)]


def update(state):
    me = state.me
    for x, y in images(state, state.enemy.x, state.enemy.y):
        draw_line(me.x, me.y, x, y)  # The viewer shows each idea.
        for nudge in [0, -1, 1]:
            aim = round(angle_to(me.x, me.y, x, y) + nudge) % 360
            if trace_shot(me.x, me.y, aim).hits == "enemy":
                return {"steer": aim, "fire": me.angle == aim and not state.my_missiles}
    return None
