# Finds its way round the walls until it has a clear shot, then takes it.
def chase(me, enemy):
    """The action that follows the shortest route to the enemy."""
    path = find_path(me.x, me.y, enemy.x, enemy.y)
    if not path:
        # Walled in: drive at the enemy, and shoot the bricks in between.
        aim = angle_to(me.x, me.y, enemy.x, enemy.y)
        brick_ahead = trace_shot(me.x, me.y, me.angle).hits == "brick"
        return {"drive": "forward", "steer": aim, "fire": brick_ahead}

    # Cut corners: head for the farthest of the next few cells that a straight line reaches.
    goal_x, goal_y = path[0]
    for x, y in path[1:4]:
        if can_drive(me.x, me.y, x, y):
            goal_x, goal_y = x, y
    heading = angle_to(me.x, me.y, goal_x, goal_y)
    facing_it = abs(angle_diff(me.angle, heading)) < 45
    return {"drive": "forward" if facing_it else "stop", "steer": heading}


def clear_shot(me, enemy):
    """An angle at which a shot would hit, or None. An edge that shows past a wall will do."""
    centre = angle_to(me.x, me.y, enemy.x, enemy.y)
    # About this many degrees lie between the enemy's centre and its flanks.
    edge = 14 / max(distance(me.x, me.y, enemy.x, enemy.y), 1)
    for aim in (centre, centre - edge, centre + edge):
        if trace_shot(me.x, me.y, aim).hits == "enemy":
            return aim
    return None


def update(state):
    me = state.me
    aim = clear_shot(me, state.enemy)
    if aim is None:
        return chase(me, state.enemy)
    # A tank turns before it fires, so an aim within one frame's turn is reached in time.
    return {"steer": aim, "fire": abs(angle_diff(me.angle, aim)) <= TURN_RATE}
