SIDES = [(1, 0, 0), (0, 1, 90), (-1, 0, 180), (0, -1, 270)]


def update(state):
    me = state.me
    x = int(me.x)
    y = int(me.y)

    for dx, dy, angle in SIDES:
        cell = state.grid[y + dy][x + dx]
        if cell == BRICK:
            facing_it = abs(angle_diff(me.angle, angle)) < 1
            return {"steer": angle, "fire": facing_it}

    return None
