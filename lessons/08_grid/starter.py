# Break every brick next to you, and never shoot at the steel.

# Each side is (step in x, step in y, the angle that faces it).
# TODO: this is only the right side. Add down, left and up.
SIDES = [(1, 0, 0)]


def update(state):
    me = state.me
    x = int(me.x)
    y = int(me.y)

    for dx, dy, angle in SIDES:
        # TODO: this is the cell that you stand on. Look one step to the side.
        cell = state.grid[y][x]
        if cell == BRICK:
            facing_it = abs(angle_diff(me.angle, angle)) < 1
            return {"steer": angle, "fire": facing_it}

    return None
