# Aims at where the enemy is going to be. docs/aiming.md works the formula out.
import math


def flight_time(dx, dy, vx, vy):
    """The frames until a shot meets a target that is (dx, dy) away, or None if it never can."""
    # The gun is beside my centre, so after t frames the missile is
    # hypot(MISSILE_SPEED * t, MUZZLE_OFFSET) from me. The target must be just as far.
    a = vx * vx + vy * vy - MISSILE_SPEED**2
    b = 2 * (dx * vx + dy * vy)
    c = dx * dx + dy * dy - MUZZLE_OFFSET**2
    discriminant = b * b - 4 * a * c
    if discriminant < 0 or a == 0:
        return None
    root = math.sqrt(discriminant)
    times = [t for t in ((-b - root) / (2 * a), (-b + root) / (2 * a)) if t >= 0]
    return min(times) if times else None


def lead_angle(state):
    """The angle that hits the enemy if it holds its course, or None if there is no such shot."""
    me, enemy = state.me, state.enemy
    t = flight_time(enemy.x - me.x, enemy.y - me.y, enemy.vx, enemy.vy)
    if t is None:
        return None

    # The enemy cannot drive through the steel round the field.
    edge = 1 + TANK_RADIUS
    x = min(max(enemy.x + enemy.vx * t, edge), state.width - edge)
    y = min(max(enemy.y + enemy.vy * t, edge), state.height - edge)

    # The gun is on my right, so I turn a little to the left.
    aim = angle_to(me.x, me.y, x, y) - math.degrees(math.atan2(MUZZLE_OFFSET, MISSILE_SPEED * t))
    muzzle_x, muzzle_y = trace_shot(me.x, me.y, aim).points[0]
    return aim if line_of_sight(muzzle_x, muzzle_y, x, y) else None


def update(state):
    me, enemy = state.me, state.enemy
    about_to_be_hit = any(missile.eta <= 2 for missile in state.incoming_missiles)

    aim = lead_angle(state)
    if aim is not None:
        # Between shots, close in: a short flight leaves the enemy less time to change course.
        return {
            "drive": "stop" if me.can_fire else "forward",
            "steer": aim,
            "fire": abs(angle_diff(me.angle, aim)) <= TURN_RATE,
            "barrier": about_to_be_hit,
        }

    route = find_path(me.x, me.y, enemy.x, enemy.y)
    x, y = route[0] if route else (enemy.x, enemy.y)
    return {
        "drive": "forward",
        "steer": angle_to(me.x, me.y, x, y),
        "fire": route is None and trace_shot(me.x, me.y, me.angle).hits == "brick",
        "barrier": about_to_be_hit,
    }
