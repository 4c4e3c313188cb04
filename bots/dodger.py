# Steps out of the way of missiles, and raises its barrier when it is too late for that.
def sidestep(me, missile):
    """The action that drives across the missile's path, to the side that I am already on."""
    # It may bounce before it arrives, so take its direction from the end of its flight.
    x, y = missile_at(missile, missile.eta)
    before_x, before_y = missile_at(missile, missile.eta - 1)
    course = angle_to(before_x, before_y, x, y)
    on_its_right = angle_diff(course, angle_to(x, y, me.x, me.y)) > 0
    away = course + 90 if on_its_right else course - 90

    # Reversing is slower than driving forward, but quicker than turning round.
    if abs(angle_diff(me.angle, away)) > 110:
        return {"drive": "backward", "steer": away + 180}
    return {"drive": "forward", "steer": away}


def attack(me, enemy):
    """The action that fires if a shot would hit, and else looks for the enemy."""
    aim = angle_to(me.x, me.y, enemy.x, enemy.y)
    for angle in (aim, aim - 2, aim + 2, aim - 4):
        if trace_shot(me.x, me.y, angle).hits == "enemy":
            return {"steer": angle, "fire": abs(angle_diff(me.angle, angle)) <= TURN_RATE}
    path = find_path(me.x, me.y, enemy.x, enemy.y)
    if path:
        x, y = path[0]
        return {"drive": "forward", "steer": angle_to(me.x, me.y, x, y)}
    return {"steer": aim, "fire": trace_shot(me.x, me.y, me.angle).hits == "brick"}


def update(state):
    me = state.me
    action = attack(me, state.enemy)

    # The list holds my own shots too, once they have bounced. The first to hit comes first,
    # and `eta` is the frames until it does, if I stand still.
    if state.incoming_missiles:
        missile = state.incoming_missiles[0]
        shooting = me.can_fire and action.get("fire")
        if missile.eta <= 20 and not shooting:
            action = sidestep(me, missile)
        action["barrier"] = missile.eta <= 2
    return action
