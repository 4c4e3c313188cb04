# Finds its way round the walls until it has a clear shot, then takes it.
def update(state):
    me = state.me
    enemy = state.enemy

    aim = angle_to(me.x, me.y, enemy.x, enemy.y)
    if trace_shot(me.x, me.y, aim).hits == "enemy":
        far = distance(me.x, me.y, enemy.x, enemy.y) > 5
        return {
            "drive": "forward" if far and can_drive(me.x, me.y, enemy.x, enemy.y) else "stop",
            "steer": aim,
            "fire": abs(angle_diff(me.angle, aim)) < 2,
        }

    path = find_path(me.x, me.y, enemy.x, enemy.y)
    if not path:
        # Walled in: shoot at the bricks in between.
        return {"steer": aim, "fire": trace_shot(me.x, me.y, me.angle).hits == "brick"}

    # Cut corners: head for the farthest of the next few cells that a straight line reaches.
    goal_x, goal_y = path[0]
    for x, y in path[1:4]:
        if can_drive(me.x, me.y, x, y):
            goal_x, goal_y = x, y
    heading = angle_to(me.x, me.y, goal_x, goal_y)
    facing_it = abs(angle_diff(me.angle, heading)) < 45
    return {"drive": "forward" if facing_it else "stop", "steer": heading}
